"""The obstacles along a line of flight, nearest first, from a list or from a scene."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from msgspec import Struct

from knockback._engine.answers import Obstruction
from knockback._engine.dice import parse_dice
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._space.barriers import barriers
from knockback._space.line import Line, Point
from knockback._space.sweep import body_radius, disc_contact, wall_contacts
from knockback._space.things import Scene, Thing, Wall
from knockback._text.names import printable
from knockback._text.units import plain_number

Hardness = Callable[[Thing], Any]

_DECIMALS = 3


class InTheWay(Struct, frozen=True):
    """One obstacle as the rules see it. `followers` are walls that go with it if it breaks."""

    at_ft: float
    thing: Thing
    creature: bool
    struck: tuple[str, ...]
    followers: tuple[tuple[float, str], ...] = ()

    def sources(self, broke: bool, travelled_ft: float) -> tuple[str, ...]:
        """The places in the request that this obstacle stands for."""
        reached = (source for at_ft, source in self.followers if at_ft <= travelled_ft)
        return (*self.struck, *reached) if broke else self.struck

    def foreseen(self, broke: bool, rank: int | None = None) -> Obstruction:
        thing, whole = self.thing, self.sources(True, inf)
        return Obstruction(
            self.at_ft, self.label, broke, whole, thing.gives_way, thing.debris, rank
        )

    @property
    def label(self) -> str:
        """What to call it in a sentence."""
        thing = self.thing
        if thing.name:
            return printable(thing.name)
        if self.creature:
            return "a bystander"
        kind = thing.kind if isinstance(thing, Wall) else "wall" if thing.material else "obstacle"
        return (
            f"the {printable(thing.material).lower()} {kind}" if thing.material else f"the {kind}"
        )


def placed_things(request: BaseRequest) -> list[tuple[str, Sequence[Thing]]]:
    """Each list of things in a request, with its field."""
    if request.scene:
        return [("scene.walls", request.scene.walls), ("scene.creatures", request.scene.creatures)]
    return [("obstacles", request.obstacles)] if request.obstacles else []


def check_course(request: BaseRequest) -> None:
    """Refuse what could never be used, whether or not this hit would reach it."""
    if request.scene:
        line_of_flight(request.scene)
        if request.obstacles:
            raise KnockbackError("Give either obstacles or a scene, not both.", "obstacles")
    for place, things in placed_things(request):
        if {thing.debris for thing in things} != {None}:  # most maps have none to check
            for index, thing in enumerate(things):
                check_debris(thing, f"{place}[{index}].debris")


def check_debris(thing: Thing, field: str = "debris") -> None:
    parse_dice(0 if thing.debris is None else thing.debris, field)


def line_of_flight(scene: Scene) -> Line:
    """M8, V4: straight away from the attacker, unless it is aimed."""
    if scene.toward:
        line, field = Line.along(scene.target_at, scene.target_at, scene.toward), "toward"
    else:
        line, field = Line.along(scene.target_at, scene.attacker_at, scene.target_at), "attacker_at"
    if line is None:
        raise KnockbackError(
            f"The flight has no direction, because {field} is where the target stands. "
            "Move one of the two.",
            f"scene.{field}",
        )
    return line


def course(request: BaseRequest, reach_ft: float, hardness: Hardness) -> list[InTheWay]:
    """What stands within `reach_ft`, its very end included (M27, V7)."""
    if request.scene:
        found = _on_scene(request.scene, reach_ft + 10**-_DECIMALS, hardness)
    elif not request.obstacles:
        return []
    else:
        found = [
            InTheWay(plain_number(thing.at_ft), thing, thing.creature, (f"obstacles[{index}]",))
            for index, thing in enumerate(request.obstacles)
        ]
    # The sort is stable: ties keep the given order, in which walls come before creatures.
    return sorted((each for each in found if each.at_ft <= reach_ft), key=lambda each: each.at_ft)


def end_at(scene: Scene | None, travelled_ft: float) -> Point | None:
    if scene is None:
        return None
    x, y = line_of_flight(scene).point(travelled_ft)
    return _measured(x), _measured(y)


def _on_scene(scene: Scene, reach_ft: float, hardness: Hardness) -> list[InTheWay]:
    line, radius, walls = line_of_flight(scene), body_radius(scene.target_size_ft), scene.walls
    found = [
        InTheWay(
            _measured(barrier.at_ft),
            walls[barrier.leader],
            creature=False,
            struck=tuple(map(_wall_source, sorted(each.index for each in barrier.struck))),
            followers=tuple(
                (_measured(each.enter_ft), _wall_source(each.index)) for each in barrier.followers
            ),
        )
        for barrier in barriers(
            wall_contacts(line, radius, reach_ft, enumerate(walls), lambda at: walls[at].open),
            hardness=lambda index: hardness(walls[index]),
            tie_break=lambda index: _precedence(walls[index]),
        )
    ]
    for index, creature in enumerate(scene.creatures):
        radii = radius + body_radius(creature.size_ft)
        if contact := disc_contact(line, radii, creature.at, index):
            source = f"scene.creatures[{index}]"
            found.append(InTheWay(_measured(contact.enter_ft), creature, True, (source,)))
    return found


def _precedence(wall: Wall) -> tuple[str, ...]:
    """Scene rule 3. Kind and material come last, so that even the wording ignores wall order."""
    debris = "" if wall.debris is None else str(wall.debris)
    return wall.name or "", debris, wall.kind, wall.material or ""


def _wall_source(index: int) -> str:
    return f"scene.walls[{index}]"


def _measured(feet: float) -> float:
    return plain_number(round(feet, _DECIMALS))
