"""The obstacles along a line of flight, nearest first, from a list or from a scene."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from knockback._engine.dice import parse_dice
from knockback._engine.people import Person
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._space.barriers import barriers
from knockback._space.line import Line, Point, separates
from knockback._space.sweep import body_radius, disc_contact, wall_contacts
from knockback._space.things import Creature, Scene, Thing, Wall
from knockback._text.names import printable
from knockback._text.units import plain_number

Hardness = Callable[[Thing], Any]

_DECIMALS = 3


class Source(Struct, frozen=True, gc=False):
    """Where a thing stands in the request, and its id in the fight that the request came from."""

    place: Literal["obstacles", "scene.walls", "scene.creatures"]
    index: int
    id: int | None = None

    def __str__(self) -> str:
        return f"{self.place}[{self.index}]"


class InTheWay(Struct, frozen=True):
    """One obstacle as the rules see it. `followers` are walls that go with it if it breaks."""

    at_ft: float
    thing: Thing
    creature: bool
    struck: tuple[Source, ...]
    followers: tuple[tuple[float, Source], ...] = ()

    def sources(self, broke: bool, travelled_ft: float) -> tuple[Source, ...]:
        """The places in the request that this obstacle stands for."""
        reached = (source for at_ft, source in self.followers if at_ft <= travelled_ft)
        return (*self.struck, *reached) if broke else self.struck

    def is_passed(self, start: Point, end: Point) -> bool:
        """A body can smash a window and still be stopped outside, by its frame."""
        wall = self.thing
        return not isinstance(wall, Wall) or separates(wall.start, wall.end, start, end)

    @property
    def label(self) -> str | Person:
        """What to call it in a sentence."""
        thing = self.thing
        if isinstance(thing, Creature) and thing.name:
            return Person("gm", printable(thing.name), thing.id)
        if thing.name:
            return printable(thing.name)
        if self.creature:
            return "a bystander"
        kind = thing.kind if isinstance(thing, Wall) else "wall" if thing.material else "obstacle"
        kind = "wall" if isinstance(thing, Wall) and thing.secret else kind
        return (
            f"the {printable(thing.material).lower()} {kind}" if thing.material else f"the {kind}"
        )


def placed_things(request: BaseRequest) -> list[tuple[str, Sequence[Thing]]]:
    """Each list of things in a request, with its field."""
    scene = request.scene
    on_map = [("scene.walls", scene.walls), ("scene.creatures", scene.creatures)] if scene else []
    return [("obstacles", request.obstacles), *on_map] if request.obstacles else [*on_map]


def check_course(request: BaseRequest) -> None:
    """Refuse what could never be used, whether or not this hit would reach it."""
    if request.scene:
        line_of_flight(request.scene)
    for place, things in placed_things(request):
        if {thing.debris for thing in things} != {None}:  # most maps have none to check
            for index, thing in enumerate(things):
                check_debris(thing, f"{place}[{index}].debris")


def check_toughness(request: BaseRequest, check: Callable[[Thing], object]) -> None:
    """Run a game's check on every thing whose Toughness could be at fault, and say where."""
    for place, things in placed_things(request):
        if place == "scene.walls" and {thing.material for thing in things} == {None}:
            continue  # their kinds stand in, and a map may have 50,000
        for index, thing in enumerate(things):
            try:
                check(thing)
            except KnockbackError as error:
                name = "toughness" if thing.material is None else "material"
                raise KnockbackError(error.message, f"{place}[{index}].{name}") from None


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
    found = _on_scene(request.scene, reach_ft + 10**-_DECIMALS, hardness) if request.scene else []
    for index, thing in enumerate(request.obstacles):
        source = Source("obstacles", index)
        found.append(InTheWay(plain_number(thing.at_ft), thing, thing.creature, (source,)))
    # The sort is stable: ties keep the given order, in which walls come before creatures.
    return sorted((each for each in found if each.at_ft <= reach_ft), key=lambda each: each.at_ft)


def end_at(scene: Scene | None, travelled_ft: float) -> Point | None:
    if scene is None:
        return None
    x, y = line_of_flight(scene).point(travelled_ft)
    return _measured(x), _measured(y)


def _on_scene(scene: Scene, reach_ft: float, hardness: Hardness) -> list[InTheWay]:
    line, radius, walls = line_of_flight(scene), body_radius(scene.target_size_ft), scene.walls

    def wall_source(index: int) -> Source:
        return Source("scene.walls", index, walls[index].id)

    found = [
        InTheWay(
            _measured(barrier.at_ft),
            walls[barrier.leader],
            creature=False,
            struck=tuple(map(wall_source, sorted(each.index for each in barrier.struck))),
            followers=tuple(
                (_measured(each.enter_ft), wall_source(each.index)) for each in barrier.followers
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
            source = Source("scene.creatures", index, creature.id)
            found.append(InTheWay(_measured(contact.enter_ft), creature, True, (source,)))
    return found


def _precedence(wall: Wall) -> tuple[str, ...]:
    """Scene rule 3. Kind and material come last, so that even the wording ignores wall order."""
    debris = "" if wall.debris is None else str(wall.debris)
    return wall.name or "", debris, wall.kind, wall.material or ""


def _measured(feet: float) -> float:
    return plain_number(round(feet, _DECIMALS))
