"""What a fight needs to know of a game, beyond single hits."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.dice import Dice
from knockback._engine.events import Cost
from knockback._engine.people import Person, person
from knockback._engine.procedures import Procedure
from knockback._engine.request import Sheet

S = TypeVar("S", bound=Sheet)
O_contra = TypeVar("O_contra", bound=Struct, contravariant=True)


class Manoeuvre(Struct, Generic[S], frozen=True):
    """An action other than an attack. Its procedure tells what the character `Did`.

    `bar` gives the rule that forbids it, if one does. An `everyday` one is on show at all times.
    """

    label: str
    make: Callable[[S], Procedure[Any]]
    bar: Callable[[S], str | None] = lambda sheet: None
    offered: Callable[[S], bool] = lambda sheet: True
    everyday: bool = False


class Stance(Struct, frozen=True):
    """Something in force that is no condition, and the changes to the sheet that end it."""

    label: str
    short: str
    ended_by: dict[str, Any]


class Health(Struct, frozen=True):
    number: int
    words: str


class TurnRules(Protocol[S, O_contra]):
    """Over a game's own sheet and options."""

    rule: str
    initiative_die: Dice
    manoeuvres: Mapping[str, Manoeuvre[S]]

    def initiative(self, sheet: S) -> tuple[int, ...]:
        """The bonus, and then whatever breaks a tie."""

    def is_out(self, sheet: S) -> bool: ...

    def health(self, sheet: S) -> Health | None: ...

    def rested(self, sheet: S) -> S:
        """As it is between scenes."""

    def harm(self, sheet: S, amount: int, key: str, options: O_contra) -> Procedure[Any]:
        """Damage that is no attack. `key` names its die, if it has one."""

    def consistent(self, sheet: S, before: S, typed: bool) -> S:
        """A changed sheet with all that follows from it. The GM `typed` it, or play brought it."""
        return sheet

    def stances(self, sheet: S) -> list[Stance]:
        return []

    def at_turn_start(self, sheet: S) -> S:
        return sheet

    def fading(self, sheet: S) -> tuple[str, ...]:
        """The conditions that will end with the turn that is now starting."""
        return ()

    def overspent(self, sheet: S, spent: tuple[Cost, ...]) -> str | None:
        """Why these are too many actions for one turn. It follows the character's name."""
        return None

    def toughness_as_obstacle(self, sheet: S) -> int | None:
        return None


def actor(sheet: Sheet) -> Person:
    """Whoever makes a check outside a hit, or resists harm that is no attack."""
    return person("target", sheet.name, sheet.id)


def is_prone(sheet: Sheet) -> bool:
    return "prone" in sheet.conditions


def bar_to_rising(sheet: Sheet) -> str | None:
    return None if is_prone(sheet) else "Only the prone can stand up."


def without(sheet: S, *conditions: str) -> S:
    return replace(
        sheet, conditions=tuple(each for each in sheet.conditions if each not in conditions)
    )
