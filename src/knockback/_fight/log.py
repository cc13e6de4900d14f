"""What happened, as the log tells it. These Structs are stored: changing one needs a migration."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from knockback._engine.answers import Step
from knockback._engine.course import Direction
from knockback._engine.effects import openly
from knockback._engine.people import Person, Phrase, Privy, Words, worded
from knockback._engine.questions import Pick
from knockback._fight.sides import is_known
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
    """`combatant` rolled it, and a correction of it names `target`.

    `counts_as` is the number that stands after a `reroll`.
    """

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
    counts_as: int | None = None


def reroll_words(reroll: int | None, counts_as: int | None) -> str:
    if reroll is None:
        return ""
    return f", rerolled as {reroll}" + f", counts as {counts_as}" * (
        counts_as not in (None, reroll)
    )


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
    """One action. Its `headline` has a line for each of any `blows`; but props share the last.

    `told` is its sentences for the players, with ids from the `cast` in place of names.
    One that is `backstage` only sets the scene, and is no part of anyone's story.
    """

    headline: str
    cast: tuple[Actor, ...] = ()
    steps: tuple[Step, ...] = ()
    warnings: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    dice: tuple[LoggedDie, ...] = ()
    told: tuple[tuple[str | int, ...], ...] = ()
    blast: Blast | None = None
    backstage: bool = False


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


def story_entry(
    before: FightState, *sentences: Phrase, for_players: Iterable[Phrase] | None = None
) -> Entry:
    """An entry for the players' story too, as far as they could know it `before` the action."""
    seen = (
        openly_said(before, each) for each in (sentences if for_players is None else for_players)
    )
    told = tuple(tuple(_stored(before, part) for part in each) for each in seen if each)
    ids = dict.fromkeys(part for sentence in told for part in sentence if isinstance(part, int))
    cast = (Actor(who, before.name_of(who), before.combatants[who].hidden) for who in ids)
    return Entry(" ".join(map(worded, sentences)), tuple(cast), told=told)


def _stored(fight: FightState, part: Words) -> str | int:
    is_combatant = isinstance(part, Person) and part.id in fight.combatants
    return part.id or 0 if isinstance(part, Person) and is_combatant else str(part)


def openly_said(fight: FightState, phrase: Phrase) -> Phrase:
    """In words that the players may know; or nothing."""
    parts = [_chosen(fight, part) if isinstance(part, Privy) else part for part in phrase]
    return () if None in parts else tuple(filter(None, parts))


def _chosen(fight: FightState, part: Privy) -> str | None:
    if (owner := fight.combatants.get(part.owner or 0)) is None:
        return part.otherwise
    if part.condition:
        return part.words if part.condition in openly(owner).conditions else part.otherwise
    return part.words if is_known(owner) and not owner.hidden else part.otherwise
