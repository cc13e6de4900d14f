"""A fight at one moment. These Structs are stored, so changing one needs a migration."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from knockback._engine.events import Cost
from knockback._engine.fight_rules import FightRules
from knockback._engine.people import Person
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, NotFoundError
from knockback._games.registry import GAMES, Game
from knockback._schema.checking import checked
from knockback._schema.fields import COORDINATE_LIMIT_FT, Id, Name, Point, Record, Size, about
from knockback._space.grid import Box, Figure
from knockback._space.ground import height_at
from knockback._space.line import between
from knockback._space.props import Prop
from knockback._space.things import Area, Terrain, Wall
from knockback._text.names import find, listed, printable, quoted
from knockback._text.units import Units

CombatantRef = Id | Name
"""A combatant's id, or any clear beginning of its name or of a word in it."""

_EDGE_FT = COORDINATE_LIMIT_FT - 2_000
WORLD = Box(-_EDGE_FT, -_EDGE_FT, _EDGE_FT, _EDGE_FT)
"""How far a figure is ever carried, leaving room to snap it within the contract's limit."""


_EVERYWHERE = Box(-1e15, -1e15, 1e15, 1e15)


class Settings(Record, frozen=True, dict=True):
    """`rules_name` is that of the rule set last taken, until an option is changed without one."""

    options: dict[str, Any] = field(default_factory=dict)
    units: Units = "ft"
    note: Annotated[str, Meta(max_length=2000)] = ""
    next_id: int = 1
    rules_name: Name | None = None

    @cached_property
    def frozen_options(self) -> frozenset[tuple[str, Any]]:
        return frozenset(self.options.items())


class Picture(Record, frozen=True):
    """Where a stored picture lies on the map."""

    id: Name
    at: Point
    width_ft: Size
    height_ft: Size


def picture_id(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


class Board(Record, frozen=True):
    """The map without its walls. With no width or height it has no edge.

    `outside` is the ground beyond that edge. `entrances` are where each camp arrives.
    """

    grid_ft: Annotated[float, Meta(ge=0.5, le=1000), about("Square", "Its side, in feet.")] = 5
    snap: Annotated[bool, about("Grid", "Figures end in a square.")] = True
    width_ft: Annotated[Size | None, about("Width", "In feet; none for no edge.")] = None
    height_ft: Annotated[Size | None, about("Height", "In feet; none for no edge.")] = None
    wall_height_ft: Annotated[
        Size | None,
        about("Wall height (ft)", "For every wall that has no top of its own.", rare=True),
    ] = None
    outside: Terrain | None = None
    picture: Picture | None = None
    entrances: dict[Literal["hero", "foe"], Point] = field(default_factory=dict)

    @property
    def box(self) -> Box | None:
        return (
            Box(0, 0, self.width_ft, self.height_ft) if self.width_ft and self.height_ft else None
        )


class Turns(Record, frozen=True):
    """Round 0 means that initiative has not been started. Bystanders are not in the `order`.

    A group is `up` together, and `current` is the first of them. Whoever has `acted` has had
    this round's turn, or is having it. `spent` and `granted` count actions since it began.
    """

    round: int = 0
    order: tuple[int, ...] = ()
    totals: dict[int, int] = field(default_factory=dict)
    current: int | None = None
    up: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()
    delaying: tuple[int, ...] = ()
    readied: tuple[int, ...] = ()
    spent: dict[int, tuple[Cost, ...]] = field(default_factory=dict)
    granted: dict[int, int] = field(default_factory=dict)


class FollowUp(Record, frozen=True):
    """A free attack that has just been earned, on any of these `targets`.

    Those that it must move to reach are `after_a_move` too.
    """

    who: int
    attack: int | None
    one_off: dict[str, Any] | None
    targets: tuple[int, ...]
    after_a_move: tuple[int, ...]


class Remembered(Record, frozen=True):
    """What the table would keep in its head, by combatant.

    `last_choices` is then by attack. `flung_ft` is the true length of a flight off the map.
    The `thrown` have not moved since. `stepped_off_ft` is the drop that one was just moved down.
    `beneath` a door is the wall whose place it took. `turn_start` has each trait that the start
    of this turn changed, before and after, while someone may still step in ahead of it.
    """

    last_attack: dict[int, int] = field(default_factory=dict)
    last_choices: dict[int, dict[int, dict[str, Any]]] = field(default_factory=dict)
    flung_ft: dict[int, float] = field(default_factory=dict)
    thrown: tuple[int, ...] = ()
    stepped_off_ft: dict[int, float] = field(default_factory=dict)
    left_unseen: tuple[int, ...] = ()
    follow_up: FollowUp | None = None
    wall_dents: dict[int, int] = field(default_factory=dict)
    beneath: dict[int, tuple[Wall, ...]] = field(default_factory=dict)
    turn_start: dict[int, dict[str, tuple[Any, Any]]] = field(default_factory=dict)


@lru_cache(maxsize=64)
def _options(kind: type[Record], values: frozenset[tuple[str, Any]]) -> Record:
    return checked(dict(values), kind, "options")


class FightState(Struct, frozen=True):
    name: str
    game: str
    settings: Settings = field(default_factory=Settings)
    board: Board = field(default_factory=Board)
    turns: Turns = field(default_factory=Turns)
    memory: Remembered = field(default_factory=Remembered)
    combatants: dict[int, Sheet] = field(default_factory=dict)
    walls: dict[int, Wall] = field(default_factory=dict)
    areas: dict[int, Area] = field(default_factory=dict)
    props: dict[int, Prop] = field(default_factory=dict)

    @property
    def system(self) -> Game:
        return GAMES[self.game]

    @property
    def rules(self) -> FightRules[Sheet, Record]:
        return GAMES[self.game].fight_rules

    def find(self, who: int | str) -> int:
        if isinstance(who, str):
            names = [sheet.name or "" for sheet in self.combatants.values()]
            return list(self.combatants)[find(who, names, "combatant", by_word=True)]
        if who not in self.combatants:
            raise NotFoundError(f"This fight has no combatant {who}. It may have been removed.")
        return who

    def find_target(self, who: int | str) -> int:
        """A combatant, or else a prop; or, by its id, a wall."""
        try:
            return self.find(who)
        except NotFoundError as missing:
            with suppress(NotFoundError):
                return who if isinstance(who, int) and who in self.walls else self.prop(who).id
            raise missing from None

    def prop(self, which: int | str) -> Prop:
        if isinstance(which, str):
            names = [*dict.fromkeys(each.name for each in self.props.values())]
            name = names[find(which, names, "prop", by_word=True)]
            first, *others = (each for each in self.props.values() if each.name == name)
            if others:
                ids = listed((f"prop:{each.id}" for each in (first, *others[:7])), "or")
                raise KnockbackError(f"Several are called {quoted(name)}. Give its id: {ids}.")
            return first
        if which not in self.props:
            raise NotFoundError(f"This fight has no prop {which}. It may have been removed.")
        return self.props[which]

    def wall(self, wall_id: int) -> Wall:
        if wall_id not in self.walls:
            raise NotFoundError(f"This fight has no wall {wall_id}. It may have been broken.")
        return self.walls[wall_id]

    def name_of(self, who: int) -> str:
        """Of a combatant, a prop or a wall."""
        if sheet := self.combatants.get(who):
            return printable(sheet.name or "")
        if prop := self.props.get(who):
            return prop.called
        wall = self.wall(who)
        return "the wall" if wall.secret else printable(wall.name or f"the {wall.kind}")

    def person(self, who: int) -> Person:
        return Person("target", self.name_of(who), who)

    @property
    def options(self) -> Record:
        return _options(GAMES[self.game].options, self.settings.frozen_options)

    def with_sheet(self, who: int, sheet: Sheet) -> "FightState":
        return replace(self, combatants=self.combatants | {who: sheet})

    def with_new_ids(self, count: int) -> tuple["FightState", range]:
        first = self.settings.next_id
        settings = replace(self.settings, next_id=first + count)
        return replace(self, settings=settings), range(first, first + count)

    def ground(self) -> tuple[Area, ...]:
        """The areas as a scene has them. What lies outside the map is one, under all the rest."""
        if (outside := self.board.outside) is None or (box := self.board.box) is None:
            return tuple(self.areas.values())
        return (
            Area(points=_EVERYWHERE.corners, **asdict(outside)),
            Area(points=box.corners),
            *self.areas.values(),
        )

    def feet_ft(self, who: int) -> float:
        sheet = self.combatants[who]
        return sheet.altitude_ft + (height_at(self.ground(), sheet.at) if sheet.at else 0)

    def with_top(self, wall: Wall) -> Wall:
        """The map's wall height counts from the ground under a wall's middle."""
        if wall.top_ft is not None or self.board.wall_height_ft is None:
            return wall
        base_ft = height_at(self.ground(), between(wall.start, wall.end, 0.5))
        return replace(wall, top_ft=base_ft + self.board.wall_height_ft)

    def walls_since(self, earlier: "FightState") -> list[tuple[int, Wall]]:
        """Those that are new, with their ids: after a flight, what is left beside the holes."""
        ids = range(earlier.settings.next_id, self.settings.next_id)
        return [(key, self.walls[key]) for key in ids if key in self.walls]

    def closed_walls(self) -> list[Wall]:
        return [wall for wall in self.walls.values() if not wall.open]

    def sides_of(self, props: Iterable[Prop]) -> list[Wall]:
        """Of those that are in anyone's way."""
        ground = self.ground()
        standing = (prop for prop in props if prop.is_in_the_way)
        return [wall for prop in standing for wall in prop.walls(height_at(ground, prop.at))]

    def barriers(self) -> list[Wall]:
        """All that stops someone on foot."""
        return self.closed_walls() + self.sides_of(self.props.values())

    def figures(self, but: int | None = None) -> list[Figure]:
        cast = self.combatants.items()
        return [Figure(sheet.at, sheet.size_ft) for who, sheet in cast if sheet.at and who != but]

    def is_off_map(self, who: int) -> bool:
        at, box = self.combatants[who].at, self.board.box
        return at is not None and (who in self.memory.flung_ft or bool(box and not box.holds(at)))
