"""The parts of a request, and of a character sheet, that are the same in every game."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field

from knockback._engine.people import Person, person
from knockback._errors import KnockbackError
from knockback._schema.fields import (
    NAME_LIMIT,
    Altitude,
    Count,
    Id,
    Name,
    Point,
    Rank,
    Record,
    Size,
    Spelling,
    about,
)
from knockback._space.props import PropState
from knockback._space.things import CREATURE_LIMIT, Obstacles, Scene, Stretches
from knockback._text.names import find, printable, quoted, suggestion
from knockback._text.units import Units

REMINDER_LIMIT = 100
OTHER_TRAIT_LIMIT = 2000
OTHER_TRAITS_LIMIT = 500
ATTACK_LIST = Meta(max_length=100)
CONDITION_LIST = Meta(max_length=100)
EFFECT_LIMIT = 2000
EFFECT_LIST = Meta(max_length=EFFECT_LIMIT)


class Until(Record, frozen=True):
    """The start or the end of a combatant's turn, once so many more `turns` have begun."""

    who: Id
    at: Literal["start", "end"]
    turns: Count = 0


class Effect(Record, kw_only=True, frozen=True, cache_hash=True):
    """One cause of some conditions. A sheet's conditions are those of its effects.

    `by` is the combatant or the prop at its other end, and `name` what it is called. Each game
    adds causes of its own to "plain", which needs no telling, and the GM's "word".
    """

    cause: Name = "plain"
    conditions: Annotated[tuple[Name, ...], CONDITION_LIST] = ()
    by: Id | None = None
    name: Name | None = None
    until: Until | None = None
    secret: bool = False

    @property
    def is_indivisible(self) -> bool:
        """Whether it ends as soon as any one of its conditions does."""
        return False


class AsProp(Record, kw_only=True, frozen=True):
    """Marks a sheet that stands in for a prop, or for a stretch of wall."""

    state: PropState = "whole"
    dents: Count = 0
    anchored: bool = False
    is_wall: bool = False


class Reminder(Record, kw_only=True, frozen=True):
    """Any words to be kept in mind.

    `when_targeted` keeps it out of sight until the character is the target of an attack.
    """

    text: Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
    shown: bool = False
    when_targeted: bool = False
    until: Until | None = None


def _read_texts(text: str) -> list[str]:
    return [each.strip() for each in text.split("|") if each.strip()]


def _read_reminders(text: str) -> list[dict[str, Any]]:
    return [{"text": each, "when_targeted": True} for each in _read_texts(text)]


_REMINDERS = Spelling(
    "Such as: Insubstantial 2 | Immune to fire.",
    _read_reminders,
    lambda reminders: " | ".join(each.text for each in reminders),
)


class Sheet(Record, kw_only=True, frozen=True):
    """What a character has in every game. A single ruling reads the name and the altitude."""

    game: str = ""
    name: Annotated[
        Name | None, about("Name", "What to call the character.", short="character, hero")
    ] = None
    side: Annotated[
        Name | None,
        about("Side", 'Players see the numbers of the "heroes" only.', role="sheet", short="team"),
    ] = None
    hidden: Annotated[
        bool, about("Hidden", "Left off the players' screen.", role="sheet", rare=True)
    ] = False
    revealed: Annotated[
        bool, about("Revealed", "Players may know its numbers.", role="sheet", rare=True)
    ] = False
    bystander: Annotated[
        bool, about("Bystander", "Takes no turn, and is on no side.", role="sheet", rare=True)
    ] = False
    size_ft: Annotated[
        Size, about("Size (ft)", "The figure's width.", role="sheet", rare=True, short="size")
    ] = 5
    initiative: Annotated[
        Rank | None,
        about("Initiative", "The bonus on the sheet.", role="sheet", rare=True, short="init"),
    ] = None
    altitude_ft: Annotated[
        Altitude,
        about(
            "Altitude (ft)",
            "Above the ground under it.",
            role="target",
            rare=True,
            short="altitude",
        ),
    ] = 0
    reminders: Annotated[
        tuple[Reminder, ...],
        Meta(max_length=REMINDER_LIMIT),
        about(
            "Reminders",
            "Shown when it is the target.",
            role="sheet",
            rare=True,
            spelling=_REMINDERS,
        ),
    ] = ()
    other_traits: Annotated[
        tuple[Annotated[str, Meta(max_length=OTHER_TRAIT_LIMIT)], ...],
        Meta(max_length=OTHER_TRAITS_LIMIT),
        about(
            "Other traits",
            "Powers, advantages and skills that no rule here uses, as text.",
            role="sheet",
            rare=True,
            spelling=Spelling("Such as: Darkvision | Luck 2.", _read_texts, " | ".join),
        ),
    ] = ()
    portrait: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")] | None = None  # a picture's id
    group: Name | None = None
    at: Point | None = None
    id: Id | None = None
    as_prop: AsProp | None = None
    conditions: tuple[str, ...] = ()
    effects: Annotated[tuple[Effect, ...], EFFECT_LIST] = ()
    attacks: tuple[Any, ...] = ()

    effect_type: ClassVar[type[Effect]] = Effect

    @staticmethod
    def conditions_from(names: Collection[Any]) -> tuple[Any, ...]:
        """What these come to together, where one implies or outranks another."""
        return tuple(sorted(names))


class BaseRequest(Record, kw_only=True, frozen=True, tag_field="game"):
    """One hit. Each game adds its own characters, attack, choices and options."""

    attacker: Sheet
    target: Sheet
    attack: Record
    choices: Record
    options: Record
    obstacles: Obstacles = ()
    ground: Stretches = ()
    scene: Scene | None = None
    target_count: Annotated[int, Meta(ge=1, le=CREATURE_LIMIT)] = 1
    rolls: dict[str, int] = field(default_factory=dict)
    rerolls: dict[str, int] = field(default_factory=dict)
    seed: int | None = None
    units: Units = "ft"


class Alternative(Struct, frozen=True):
    """One way to play a hit: the request that it makes, and the choices that set it apart."""

    label: str
    request: BaseRequest
    choices: dict[str, Any] = {}
    declared: bool = False  # it is the way that the request already says
    usual: bool = False  # it is what happens if nobody says otherwise
    short: str = ""  # for a narrow column, if the label is too long
    button: str = ""  # among its neighbours, where one word is enough


class RollNames:
    """The rolls that a game knows. The repeated ones take `_2`, `_3` for later obstacles."""

    def __init__(self, single: tuple[str, ...], repeated: tuple[str, ...]) -> None:
        self.names = frozenset(single + repeated)
        self._numbered = re.compile(rf"(?:{'|'.join(repeated)})_(?:[2-9]|[1-9][0-9]+)")

    def check(self, rolls: Iterable[str], part: str) -> None:
        for key in rolls:
            if key not in self.names and not self._numbered.fullmatch(key):
                message = f"Unknown roll {quoted(key)}. {suggestion(key, sorted(self.names))}"
                raise KnockbackError(message, f"{part}.{printable(key)}")


def check_rerolls(request: BaseRequest, among: Iterable[str]) -> None:
    """A reroll needs its first roll, unless the hit ends without that die.

    The exception lets an answer's `rolls`, which hold only the dice used, be sent back as they are.
    """
    for key in among:
        if key in request.rerolls and key not in request.rolls:
            message = f"The reroll of {key} needs the first roll too. Add it to rolls."
            raise KnockbackError(message, f"rerolls.{key}")


def roll_key(name: str, number: int) -> str:
    """The name of a roll for the first, second, ... obstacle struck."""
    return name if number == 1 else f"{name}_{number}"


def attack_named(sheet: Sheet, name: str | None) -> Any | None:
    """The attack that `name` begins, or else the first, or None for a sheet with no attacks."""
    if name is None:
        return sheet.attacks[0] if sheet.attacks else None
    return sheet.attacks[
        find(name, [each.name or "" for each in sheet.attacks], "attack", by_word=True)
    ]


def people_of(request: BaseRequest) -> tuple[Person, Person]:
    attacker, target = request.attacker, request.target
    return person("attacker", attacker.name, attacker.id), person("target", target.name, target.id)
