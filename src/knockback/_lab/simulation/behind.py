"""What stands behind a foe, as far as tactics mind it."""

from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from knockback._engine.hits import Hit
from knockback._engine.request import BaseRequest
from knockback._fight.state import FightState
from knockback._space.materials import toughness_of
from knockback._space.things import Obstacle, Stretch, Terrain

_ROUNDED_TO_FT = 5


class Behind(Struct, frozen=True, cache_hash=True):
    """What a throw would meet, as a GM with no map would say it."""

    obstacles: tuple[Obstacle, ...] = ()
    ground: tuple[Stretch, ...] = ()

    def within(self, feet: float) -> "Behind":
        return Behind(
            tuple(each for each in self.obstacles if each.at_ft <= feet),
            tuple(each for each in self.ground if each.from_ft <= feet),
        )

    def of(self, request: BaseRequest) -> BaseRequest:
        return replace(request, obstacles=self.obstacles, ground=self.ground)


OPEN_GROUND = Behind()


def behind_target(hit: Hit[Any]) -> Behind:
    """Distances are rounded up to a square, so that like cases are weighed once."""
    obstacles = tuple(
        Obstacle(
            at_ft=_rounded(obstacle.at_ft),
            toughness=toughness_of(obstacle.thing),
            gives_way=obstacle.thing.gives_way,
            creature=obstacle.creature,
        )
        for obstacle in (each.obstacle for each in hit.throws()[-1].struck)
        if not obstacle.unbreakable  # higher ground, which the stretches bring
    )
    terrains = {_rounded(each.from_ft): each.terrain for each in hit.course.stretches}
    if len(terrains) == 1:
        return Behind(obstacles)
    ground = (
        Stretch(
            from_ft=from_ft, **{name: asdict(terrain)[name] for name in Terrain.__struct_fields__}
        )
        for from_ft, terrain in terrains.items()
    )
    return Behind(obstacles, tuple(ground))


def _rounded(feet: float) -> float:
    return ceil(feet / _ROUNDED_TO_FT) * _ROUNDED_TO_FT


def worst_behind(fight: FightState) -> list[Behind]:
    """Open ground, and any hardest obstacle and longest drop that the fight has."""
    behinds, cast = [OPEN_GROUND], fight.combatants.values()
    toughnesses = [toughness_of(wall) or 0 for wall in fight.barriers()]
    if len(cast) > 2:
        toughnesses += [fight.rules.toughness_as_obstacle(sheet) or 0 for sheet in cast]
    if toughnesses:
        behinds.append(Behind((Obstacle(at_ft=0, toughness=max(toughnesses)),)))
    heights = [0, *(area.height_ft for area in fight.ground())]
    if drop_ft := max(heights) - min(heights):
        behinds.append(Behind(ground=(Stretch(from_ft=1, height_ft=-drop_ft),)))
    return behinds
