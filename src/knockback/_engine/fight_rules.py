"""What a fight needs to know of a game, beyond single hits."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import Dice
from knockback._engine.events import Cost
from knockback._engine.people import Person, person
from knockback._engine.procedures import Procedure
from knockback._engine.request import Sheet
from knockback._space.blasts import Shape

S = TypeVar("S", bound=Sheet)
O_contra = TypeVar("O_contra", bound=Struct, contravariant=True)


class Situation(Struct, Generic[S], frozen=True):
    """Who acts, on whom if anyone, and everyone in the fight by id."""

    sheet: S
    target: S | None
    cast: Mapping[int, S]
    options: Any


class Manoeuvre(Struct, Generic[S], frozen=True):
    """An action other than an attack. Its procedure tells what the character `Did`.

    `bar` gives the rule that forbids it, if one does. An `everyday` one is on show at all times.
    """

    label: str
    make: Callable[[Situation[S]], Procedure[Any]]
    cost: Callable[[S], Cost]
    bar: Callable[[S], str | None] = lambda sheet: None
    offered: Callable[[S], bool] = lambda sheet: True
    everyday: bool = False
    needs_target: bool = False
    ends_turn: bool = False


class SpecialAttack(Struct, frozen=True):
    """An attack that is open for now, on one target: an action's `one_off` and `choices`."""

    label: str
    target: int
    one_off: dict[str, Any]
    choices: dict[str, Any]


class Reach(Struct, frozen=True):
    """What distance means for an attack. `modifier` is offered for its check, and never applied."""

    warning: str | None = None
    is_beyond: bool = False
    modifier: int = 0


class Separation(Struct, frozen=True):
    """Between two figures, height included: from centre to centre, and from edge to edge."""

    distance_ft: float
    gap_ft: float


class Stance(Struct, frozen=True):
    """Something in force that is no condition, and the changes to the sheet that end it."""

    label: str
    short: str
    ended_by: dict[str, Any]


class Health(Struct, frozen=True):
    number: int
    words: str


class FightRules(Protocol[S, O_contra]):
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

    def fall(
        self, sheet: S, spot: Spot, options: O_contra, catcher: S | None, number: int
    ) -> Procedure[Any]:
        """A fall that is no part of a hit. `number` tells its dice from those of another."""

    def is_helpless_aloft(self, sheet: S) -> bool:
        """Whether someone who has just become so falls out of the air."""
        return is_prone(sheet)

    def move_ft(self, sheet: S) -> float:
        """How far one move action goes."""

    def reach_ft(self, sheet: S, attack: Any) -> float:
        """The gap within which an attack is at its best."""

    def reach(self, sheet: S, attack: Any, apart: Separation) -> Reach:
        return Reach()

    def closes_in(self, choices: Any) -> bool:
        """Whether an attack that is declared so begins with a move."""
        return False

    def blast(self, attack: Any) -> tuple[Shape, float] | None:
        """The shape and size of an attack that covers an area."""
        return None

    def special_attacks(self, sheet: S, cast: Mapping[int, S]) -> list[SpecialAttack]:
        return []

    def rerolls_left(self, sheet: S) -> int:
        return 0

    def after_reroll(self, sheet: S) -> S:
        return sheet

    def settled(self, cast: Mapping[int, S]) -> Mapping[int, S]:
        """After any action: the sheets that must change because of what befell others."""
        return {}

    def consistent(self, sheet: S, before: S, typed: bool) -> S:
        """A changed sheet with all that follows from it. The GM `typed` it, or play brought it."""
        return sheet

    def stances(self, sheet: S) -> list[Stance]:
        return []

    def at_turn_start(self, sheet: S) -> S:
        return sheet

    def at_turn_end(self, sheet: S, options: O_contra) -> Procedure[Any] | None:
        return None

    def at_round_end(self, sheet: S, number: int) -> tuple[S, str] | None:
        """The sheet, and words that follow its name."""
        return None

    def actions_in_turn(self, sheet: S) -> int:
        return 2

    def fading(self, sheet: S) -> tuple[str, ...]:
        """The conditions that will end with the turn that is now starting."""
        return ()

    def overspent(self, sheet: S, spent: tuple[Cost, ...]) -> str | None:
        """Why these are too many actions for one turn. It follows the character's name."""
        return None

    def vigour(self, sheet: S) -> float:
        """How much fight is left in it, on any scale that ends at 0. Only tactics use it."""
        return not self.is_out(sheet)

    def flies(self, sheet: S) -> bool:
        return False

    def counts_rounds(self, sheet: S) -> bool:
        """Whether `at_round_end` can ever change it."""
        return False

    def toughness_as_obstacle(self, sheet: S) -> int | None:
        return None


def always(cost: Cost) -> Callable[[Sheet], Cost]:
    return lambda sheet: cost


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


def aloft(sheet: S, before: S, can_fly: bool) -> S:
    """A flyer's typed altitude makes it airborne, or lands it; and landing takes its altitude."""
    was_airborne, is_airborne = ("airborne" in each.conditions for each in (before, sheet))
    if (
        sheet.altitude_ft
        and can_fly
        and (sheet is before or sheet.altitude_ft != before.altitude_ft)
    ):
        return replace(sheet, conditions=(*sheet.conditions, "airborne"))
    if before.altitude_ft and not sheet.altitude_ft:
        return without(sheet, "airborne")
    return replace(sheet, altitude_ft=0) if was_airborne > is_airborne else sheet
