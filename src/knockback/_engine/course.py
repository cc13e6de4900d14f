"""What lies along a line of flight, from lists or from a scene: obstacles, and the ground."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.people import Person, Privy, Words
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._schema.fields import ALTITUDE_LIMIT_FT
from knockback._space.barriers import barriers
from knockback._space.ground import (
    CLEARANCE_FT,
    DROP_FT,
    PLAIN_GROUND,
    Reached,
    along,
    hardness_of,
    height_at,
    under,
)
from knockback._space.line import Line, Point, separates
from knockback._space.sweep import Contact, body_radius, disc_contact, wall_contacts
from knockback._space.things import Area, Creature, Scene, Terrain, Thing, Wall
from knockback._text.names import printable
from knockback._text.units import plain_number

Hardness = Callable[[Thing], Any]

Direction = Literal["away", "up", "down"]

_DECIMALS = 3


class Source(Struct, frozen=True, gc=False):
    """Where a thing stands in the request, and its id in the fight that the request came from."""

    place: Literal["obstacles", "scene.walls", "scene.creatures", "ground", "scene.areas"]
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
    called: str | None = None  # what it is, for ground and ceilings
    unbreakable: bool = False

    def sources(self, broke: bool, travelled_ft: float) -> tuple[Source, ...]:
        """The places in the request that this obstacle stands for."""
        reached = (source for at_ft, source in self.followers if at_ft <= travelled_ft)
        return (*self.struck, *reached) if broke else self.struck

    def is_passed(self, start: Point, end: Point) -> bool:
        """A body can smash a window and still be stopped outside, by its frame."""
        wall = self.thing
        return not isinstance(wall, Wall) or separates(wall.start, wall.end, start, end)

    @property
    def label(self) -> Words:
        """What to call it in a sentence. To the players, a secret door is a wall."""
        thing = self.thing
        if isinstance(thing, Creature) and thing.name:
            return Person("gm", printable(thing.name), thing.id)
        if isinstance(thing, Wall) and thing.secret:
            plain = self._made_of("wall")
            return Privy(printable(thing.name), plain) if thing.name else plain
        if thing.name:
            return printable(thing.name)
        if self.called or self.creature:
            return self.called or "a bystander"
        return self._made_of(
            thing.kind if isinstance(thing, Wall) else "wall" if thing.material else "obstacle"
        )

    def _made_of(self, kind: str) -> str:
        material = self.thing.material
        return f"the {printable(material).lower()} {kind}" if material else f"the {kind}"


class Spot(Struct, frozen=True, gc=False):
    """Where a body is: over this terrain, with its feet so far above it."""

    terrain: Terrain
    altitude_ft: float

    @property
    def over_a_drop(self) -> bool:
        return self.altitude_ft > DROP_FT


def line_of_flight(scene: Scene) -> Line | None:
    """M8, V4: straight away from the attacker, unless it is aimed."""
    if scene.toward:
        return Line.along(scene.target_at, scene.target_at, scene.toward)
    return Line.along(scene.target_at, scene.attacker_at, scene.target_at)


def check_direction(scene: Scene | None) -> None:
    if scene and line_of_flight(scene) is None:
        field = "toward" if scene.toward else "attacker_at"
        raise KnockbackError(
            f"The flight has no direction, because {field} is where the target stands. "
            "Move one of the two.",
            f"scene.{field}",
        )


class Course:
    """M41, M43: all within `reach_ft`, its very end included (M27, V7).

    Obstacles come nearest first.
    `line` is the flight's on a map. It is None with no map, and for a flight up or down.
    """

    def __init__(
        self,
        request: BaseRequest,
        reach_ft: float,
        hardness: Hardness,
        direction: Direction = "away",
    ) -> None:
        scene = self.scene = request.scene
        self.direction: Direction = direction
        self.line = line_of_flight(scene) if scene and direction == "away" else None
        self.stretches = self._stretches(request, reach_ft)
        self.start = Spot(self.stretches[0].terrain, plain_number(request.target.altitude_ft))
        self.feet_ft = self.start.terrain.height_ft + self.start.altitude_ft
        self.obstacles = self._obstacles(request, reach_ft, hardness) if reach_ft else []

    def spot(self, travelled_ft: float) -> Spot:
        """A flight that ends exactly where other ground begins has not entered it."""
        terrain, altitude_ft = self.start.terrain, self.start.altitude_ft
        if self.direction != "away":
            altitude_ft += travelled_ft if self.direction == "up" else -travelled_ft
        elif len(self.stretches) == 1:
            return self.start
        else:
            entered = (
                each.terrain for each in reversed(self.stretches) if each.from_ft < travelled_ft
            )
            terrain = next(entered, terrain)
            altitude_ft = self.feet_ft - terrain.height_ft
        return Spot(terrain, _measured(min(max(0, altitude_ft), ALTITUDE_LIMIT_FT)))

    def first_drop_ft(self) -> float:
        drops = (each for each in self.stretches if self.feet_ft - each.terrain.height_ft > DROP_FT)
        return next((each.from_ft for each in drops), inf)

    def end_at(self, travelled_ft: float) -> Point | None:
        if self.scene is None:
            return None
        x, y = self.line.point(travelled_ft) if self.line else self.scene.target_at
        return _measured(x), _measured(y)

    def _stretches(self, request: BaseRequest, reach_ft: float) -> list[Reached]:
        if (scene := request.scene) and scene.areas:
            if self.line is None:
                return [under(scene.areas, scene.target_at)]
            return along(scene.areas, self.line, reach_ft + scene.target_size_ft)
        if not request.ground:
            return _LEVEL
        typed = [
            Reached(plain_number(each.from_ft), each, at) for at, each in enumerate(request.ground)
        ]
        typed.sort(key=lambda each: each.from_ft)
        stretches = _LEVEL + typed if typed[0].from_ft else typed
        return stretches if self.direction == "away" else stretches[:1]

    def _obstacles(
        self, request: BaseRequest, reach_ft: float, hardness: Hardness
    ) -> list[InTheWay]:
        scene, found = request.scene, []
        if scene and self.line:
            found = _on_scene(scene, self.line, self.feet_ft, reach_ft + 10**-_DECIMALS, hardness)
        for index, thing in enumerate(request.obstacles):
            source = Source("obstacles", index)
            found.append(InTheWay(plain_number(thing.at_ft), thing, thing.creature, (source,)))
        if limit := self._ground_or_ceiling():
            found.append(limit)
        if self.direction == "down":
            reach_ft = min(reach_ft, self.start.altitude_ft)
        # The sort is stable: ties keep this order, which is walls, then creatures, then ground.
        return sorted(
            (each for each in found if each.at_ft <= reach_ft), key=lambda each: each.at_ft
        )

    def _ground_or_ceiling(self) -> InTheWay | None:
        scene, here = self.scene, self.stretches[0]
        if self.direction == "down":
            if self.start.over_a_drop:
                return None
            return self._solid(here, self.start.altitude_ft, f"the {here.terrain.kind}")
        if self.direction == "up":
            ceiling_ft = here.terrain.ceiling_ft if isinstance(here.terrain, Area) else None
            if scene is None or ceiling_ft is None or ceiling_ft < self.feet_ft:
                return None
            ceiling = self._solid(
                here, ceiling_ft - self.feet_ft - scene.target_size_ft, "the ceiling"
            )
            return replace(ceiling, thing=replace(ceiling.thing, name=None), unbreakable=False)
        for each in self.stretches[1:]:
            if each.terrain.height_ft > self.feet_ft + CLEARANCE_FT:
                sooner = body_radius(scene.target_size_ft) if scene else 0
                return self._solid(each, each.from_ft - sooner, "higher ground")
        return None

    def _solid(self, ground: Reached, at_ft: float, called: str) -> InTheWay:
        thing = Thing(name=ground.terrain.name, toughness=hardness_of(ground.terrain))
        index = ground.index
        sources = (
            () if index is None else (Source("scene.areas" if self.scene else "ground", index),)
        )
        return InTheWay(
            _measured(max(0, at_ft)), thing, False, sources, (), called, unbreakable=True
        )


_LEVEL = [Reached(0, PLAIN_GROUND)]


def _on_scene(
    scene: Scene, line: Line, feet_ft: float, reach_ft: float, hardness: Hardness
) -> list[InTheWay]:
    size_ft, walls = scene.target_size_ft, scene.walls
    radius = body_radius(size_ft)

    def is_absent(index: int) -> bool:
        wall = walls[index]
        too_low = wall.top_ft is not None and wall.top_ft <= feet_ft + CLEARANCE_FT
        return (
            wall.open
            or too_low
            or (wall.bottom_ft is not None and wall.bottom_ft >= feet_ft + size_ft)
        )

    def source(index: int) -> Source:
        return Source("scene.walls", index, walls[index].id)

    found = [
        InTheWay(
            _measured(barrier.at_ft),
            walls[barrier.leader],
            creature=False,
            struck=tuple(map(source, sorted(each.index for each in barrier.struck))),
            followers=tuple(
                (_measured(each.enter_ft), source(each.index)) for each in barrier.followers
            ),
        )
        for barrier in barriers(
            _once_an_object(
                wall_contacts(line, radius, reach_ft, enumerate(walls), is_absent), walls
            ),
            hardness=lambda index: hardness(walls[index]),
            tie_break=lambda index: _precedence(walls[index]),
        )
    ]
    for index, creature in enumerate(scene.creatures):
        contact = disc_contact(line, radius + body_radius(creature.size_ft), creature.at, index)
        if contact and contact.enter_ft <= reach_ft:
            its_feet_ft = height_at(scene.areas, creature.at) + creature.altitude_ft
            if -creature.size_ft < its_feet_ft - feet_ft < size_ft:
                sources = (Source("scene.creatures", index, creature.id),)
                found.append(InTheWay(_measured(contact.enter_ft), creature, True, sources))
    return found


def _once_an_object(contacts: list[Contact], walls: Sequence[Wall]) -> list[Contact]:
    """The sides of a prop share its id, and only the first that is touched is struck."""
    first: dict[object, Contact] = {}
    for each in contacts:
        wall = walls[each.index]
        first.setdefault(("id", wall.id) if wall.kind == "object" and wall.id else each.index, each)
    return [*first.values()]


def _precedence(wall: Wall) -> tuple[str, ...]:
    """Scene rule 3. Kind and material come last, so that even the wording ignores wall order."""
    debris = "" if wall.debris is None else str(wall.debris)
    return wall.name or "", debris, wall.kind, wall.material or ""


def _measured(feet: float) -> float:
    return plain_number(round(feet, _DECIMALS))


def altitude_after(
    before_ft: float, spot: Spot, upset: bool, airborne: bool, clinging: bool = False
) -> float:
    """M44."""
    return spot.altitude_ft if airborne or not (upset or (before_ft == 0 and not clinging)) else 0
