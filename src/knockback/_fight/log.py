"""What happened, as the log tells it. These Structs are stored: changing one needs a migration."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from knockback._engine.answers import Step
from knockback._engine.course import Direction
from knockback._engine.people import Phrase, worded
from knockback._engine.questions import Pick
from knockback._fight.state import FightState
from knockback._space.blasts import Blast
from knockback._space.line import Point

Fate = Literal["done", "undone", "dropped", "amended", "history"]
"""An undone action can be redone until a new one drops it. Undo and redo are mere history."""

WOUND_BACK = "rewind"
"""The kind of entry that takes a simulated fight back to its start."""


class Actor(Struct, frozen=True):
    """A combatant as it was at the time, so that the players' log can leave it out."""

    id: int
    name: str
    hidden: bool


class LoggedImpact(Struct, frozen=True):
    """An obstacle that is struck. `things` are its marks' names, such as "wall:12"."""

    at_ft: float
    at: Point | None
    label: str
    broke: bool
    things: tuple[str, ...]
    gives_way: bool
    debris: int | str | None
    rank: int | None


class LoggedChoice(Struct, frozen=True):
    key: str
    chosen: str
    options: tuple[Pick, ...]


class LoggedDie(Struct, frozen=True):
    """`combatant` rolled it, and a correction of it names `target`."""

    key: str
    target: int | None
    combatant: int | None
    label: str
    face: int
    reroll: int | None
    dice: str
    low: int
    high: int
    modifier: int
    failed: bool


class LoggedFall(Struct, frozen=True):
    height_ft: float
    water: bool


class Blow(Struct, frozen=True):
    """One target's share of an attack; or a fall, or harm with no attacker.

    `end` is where its figure was put.
    """

    target: int
    steps: tuple[Step, ...]
    hit: bool
    travelled_ft: float
    start: Point | None
    end: Point | None
    crashes: tuple[LoggedImpact, ...]
    choices: tuple[LoggedChoice, ...] = ()
    direction: Direction = "away"
    fall: LoggedFall | None = None
    splash: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """One action. Where it has `blows`, its `headline` has a line for each.

    `told` is its sentences for the players, with ids from the `cast` in place of names.
    """

    headline: str
    cast: tuple[Actor, ...] = ()
    steps: tuple[Step, ...] = ()
    warnings: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    dice: tuple[LoggedDie, ...] = ()
    told: tuple[tuple[str | int, ...], ...] = ()
    blast: Blast | None = None


class Logged(Struct, frozen=True):
    """An entry of the log, with its place in the fight's history."""

    version: int
    kind: str
    status: Fate
    entry: Entry


class Outcome(Struct, frozen=True):
    """An action that went through."""

    fight: FightState
    entry: Entry


def story_entry(fight: FightState, *sentences: Phrase) -> Entry:
    """An entry for the players' story too."""
    told = tuple(
        tuple(part if isinstance(part, str) else part.id or part.name for part in sentence)
        for sentence in sentences
    )
    ids = (part for sentence in told for part in sentence if isinstance(part, int))
    return Entry(" ".join(map(worded, sentences)), cast_of(fight, ids), told=told)


def cast_of(fight: FightState, ids: Iterable[int]) -> tuple[Actor, ...]:
    return tuple(
        Actor(who, fight.name_of(who), fight.combatants[who].hidden) for who in dict.fromkeys(ids)
    )
