"""Everything that can be done to a fight, as it is sent. `do` names the action."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from knockback._fight.state import Who
from knockback._schema.fields import Id, Name, Notation, Point, Points, Record
from knockback._space.things import CREATURE_LIMIT, WALL_LIMIT, Obstacles

Objects = list[dict[str, Any]]
WallIds = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=WALL_LIMIT)]


class BaseAction(Record, frozen=True, kw_only=True, tag_field="do"):
    pass


class Add(BaseAction, frozen=True, kw_only=True, tag="add"):
    """Bring characters in. With `at`, the first stands there and the rest around it."""

    characters: Annotated[Objects, Meta(min_length=1, max_length=CREATURE_LIMIT)]
    copies: Annotated[int, Meta(ge=1, le=100)] = 1
    at: Point | None = None
    snap: bool = False


class Edit(BaseAction, frozen=True, kw_only=True, tag="edit"):
    """Set any of a combatant's fields."""

    who: Who
    changes: dict[str, Any]


class Remove(BaseAction, frozen=True, kw_only=True, tag="remove"):
    who: Who


class Move(BaseAction, frozen=True, kw_only=True, tag="move"):
    """A move action; or, if `free`, the GM placing a figure. Null takes it off the map."""

    who: Who
    to: Point | None
    free: bool = False
    snap: bool = False


class Recall(BaseAction, frozen=True, kw_only=True, tag="recall"):
    """Put a combatant back on the map, in the nearest free square."""

    who: Who


class Recover(BaseAction, frozen=True, kw_only=True, tag="recover"):
    """Everyone shakes it all off between scenes, and initiative ends."""


class Target(Record, frozen=True, kw_only=True):
    """One target of an attack, with its own dice and whatever the GM says is behind it."""

    who: Who
    rolls: dict[str, int] = field(default_factory=dict)
    rerolls: dict[str, int] = field(default_factory=dict)
    knockdown: Literal["always", "never"] | None = None
    obstacles: Obstacles = ()


class Aim(Record, frozen=True, kw_only=True):
    """One of a point, a wall and a combatant."""

    point: Point | None = None
    wall: Id | None = None
    combatant: Who | None = None


class Mark(Record, frozen=True, kw_only=True):
    """The GM's word, for this hit alone, on "wall:ID", "combatant:ID" or "obstacle:INDEX"."""

    things: tuple[Annotated[str, Meta(pattern=r"^(wall|combatant|obstacle):\d{1,16}$")], ...]
    gives_way: bool | UnsetType = UNSET
    debris: Points | Notation | UnsetType | None = UNSET


class Strike(BaseAction, frozen=True, kw_only=True, tag="attack"):
    """An attack, by its name or index. `tweaks` override its fields for this once."""

    attacker: Who
    targets: Annotated[tuple[Target, ...], Meta(min_length=1, max_length=100)]
    attack: Id | Name | None = None
    tweaks: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, Any] = field(default_factory=dict)
    aim: Aim | None = None
    marks: tuple[Mark, ...] = ()
    seed: int | None = None


class Correction(Target, frozen=True, kw_only=True):
    """`roll_again` names dice whose hero point's reroll we are to make."""

    roll_again: tuple[Name, ...] = ()


class Amend(BaseAction, frozen=True, kw_only=True, tag="amend"):
    """Rule on the last hit again with other dice or marks, keeping all that is not named."""

    targets: tuple[Correction, ...] = ()
    marks: tuple[Mark, ...] = ()
    seed: int | None = None


class Manoeuvre(BaseAction, frozen=True, kw_only=True, tag="manoeuvre"):
    """Brace, Defend or stand up. `force` overrules a refusal, and the log says so."""

    who: Who
    name: Name
    force: bool = False
    rolls: dict[str, int] = field(default_factory=dict)
    seed: int | None = None


class Total(Record, frozen=True):
    who: Who
    total: Points


class Initiative(BaseAction, frozen=True, kw_only=True, tag="initiative"):
    """Take the typed totals, and roll for whoever has none. `afresh` drops the old totals."""

    totals: tuple[Total, ...] = ()
    afresh: bool = False
    seed: int | None = None


class NextTurn(BaseAction, frozen=True, kw_only=True, tag="next"):
    pass


class EndInitiative(BaseAction, frozen=True, kw_only=True, tag="end_initiative"):
    pass


class AddWalls(BaseAction, frozen=True, kw_only=True, tag="add_walls"):
    walls: Annotated[Objects, Meta(min_length=1, max_length=WALL_LIMIT)]


class EditWalls(BaseAction, frozen=True, kw_only=True, tag="edit_walls"):
    """Set fields of several walls, and shift them `by` so many feet."""

    ids: WallIds
    changes: dict[str, Any] = field(default_factory=dict)
    by: Point = (0, 0)


class RemoveWalls(BaseAction, frozen=True, kw_only=True, tag="remove_walls"):
    ids: WallIds


class EditMap(BaseAction, frozen=True, kw_only=True, tag="map"):
    """Set the grid, the size or the picture's place. `walls`, if given, replace them all."""

    changes: dict[str, Any] = field(default_factory=dict)
    walls: Annotated[Objects, Meta(max_length=WALL_LIMIT)] | None = None


class EditSettings(BaseAction, frozen=True, kw_only=True, tag="settings"):
    options: dict[str, Any] = field(default_factory=dict)
    units: Literal["ft", "m"] | None = None
    note: Annotated[str, Meta(max_length=2000)] | None = None


class Undo(BaseAction, frozen=True, kw_only=True, tag="undo"):
    pass


class Redo(BaseAction, frozen=True, kw_only=True, tag="redo"):
    pass


Action = (
    Add
    | Edit
    | Remove
    | Move
    | Recall
    | Recover
    | Strike
    | Amend
    | Manoeuvre
    | Initiative
    | NextTurn
    | EndInitiative
    | AddWalls
    | EditWalls
    | RemoveWalls
    | EditMap
    | EditSettings
    | Undo
    | Redo
)
