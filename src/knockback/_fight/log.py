"""What happened, as the log tells it. These Structs are stored: changing one needs a migration."""

from collections.abc import Iterable

from msgspec import Struct, field

from knockback._engine.answers import Need, Step
from knockback._fight.state import Fight
from knockback._space.line import Point


class Actor(Struct, frozen=True):
    """A combatant as it was at the time, so that the players' log can leave it out."""

    id: int
    name: str
    hidden: bool


class Crash(Struct, frozen=True):
    """An obstacle that is struck. `things` are its marks' names, such as "wall:12"."""

    at_ft: float
    at: Point | None
    label: str
    broke: bool
    things: tuple[str, ...]
    gives_way: bool
    debris: int | str | None
    rank: int | None


class Blow(Struct, frozen=True):
    """One target's share of an attack. `end` is where its figure was put."""

    target: int
    headline: str
    steps: tuple[Step, ...]
    hit: bool
    travelled_ft: float
    start: Point | None
    end: Point | None
    crashes: tuple[Crash, ...]
    rolls: dict[str, int]
    rerolls: dict[str, int]
    knockdown: bool | None


class Entry(Struct, frozen=True, omit_defaults=True):
    """One action. A `public` headline holds no numbers, and may be shown to the players."""

    headline: str
    public: bool = False
    cast: tuple[Actor, ...] = ()
    steps: tuple[Step, ...] = ()
    warnings: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()


class Outcome(Struct, frozen=True):
    """An action that went through."""

    fight: Fight
    entry: Entry


class Waiting(Struct, frozen=True):
    """An action that stopped for a die or a choice. `target` says whose hit needs it."""

    need: Need
    target: int | None = None
    steps: list[Step] = field(default_factory=list)


def cast_of(fight: Fight, ids: Iterable[int]) -> tuple[Actor, ...]:
    return tuple(
        Actor(who, fight.name_of(who), fight.combatants[who].hidden) for who in dict.fromkeys(ids)
    )
