"""What a fight needs to know of a game, beyond single hits."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import Dice
from knockback._engine.effects import CARRYING, as_typed, marked, without
from knockback._engine.events import Cost
from knockback._engine.people import Person, person
from knockback._engine.procedures import Procedure
from knockback._engine.questions import Rolled
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._space.blasts import Shape
from knockback._space.props import Prop

S = TypeVar("S", bound=Sheet)
O_contra = TypeVar("O_contra", bound=Struct, contravariant=True)


class Situation(Struct, Generic[S], frozen=True):
    """Who acts, on whom and `against` whom if anyone, and everyone in the fight by id."""

    sheet: S
    target: S | None
    cast: Mapping[int, S]
    options: Any
    choices: Any
    against: S | None = None
    apart: "Separation | None" = None


class Trial(Struct, frozen=True):
    """A check that the table calls for: against a `dc`, the target's trait, or nothing."""

    trait: str
    modifier: int = 0
    dc: int | None = None
    their_trait: str | None = None
    prime: bool | None = None


class Manoeuvre(Struct, Generic[S], frozen=True):
    """An action other than an attack. Its procedure tells what the character `Did`.

    `bar` gives the rule that forbids it, if one does, and `bar_on` one that depends on its
    target. An `everyday` one is on show at all times, and a `rare` one only when asked for.
    """

    label: str
    make: Callable[[Situation[S]], Procedure[Any]]
    cost: Callable[[S], Cost]
    bar: Callable[[S], str | None] = lambda sheet: None
    offered: Callable[[S], bool] = lambda sheet: True
    everyday: bool = False
    rare: bool = False
    is_close: bool = False  # it begins with a close attack check
    target: Literal["foe", "ally", "prop"] | None = None
    bar_on: Callable[[Situation[S]], str | None] = lambda now: None
    ends_turn: bool = False


class SpecialAttack(Struct, frozen=True):
    """An attack that is open for now: an action's `one_off` and `choices`, and other `terms`.

    With no `target`, it is for anyone within `range_ft`.
    """

    label: str
    target: int | None
    one_off: dict[str, Any] | None
    choices: dict[str, Any]
    terms: dict[str, Any] = {}
    range_ft: float | None = None


class Reach(Struct, frozen=True):
    """What distance means for an attack. `modifier` goes on its check, unless the GM waives it."""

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
    ties: Collection[str] = (CARRYING,)  # the causes of the effects that need to be `settled`
    hits_props: bool = False
    follow_up_name: str = "Follow up"
    wear_steps: tuple[int, ...] = (0,)  # see `wear`
    getting_up: tuple[str, ...] = ()  # the manoeuvres that a simulated turn opens with, in order

    def initiative(self, sheet: S) -> tuple[int, ...]:
        """The bonus, and then whatever breaks a tie."""

    def is_out(self, sheet: S) -> bool: ...

    def health(self, sheet: S) -> Health | None: ...

    def rested(self, sheet: S) -> S:
        """As it is between scenes."""

    def for_next_fight(self, sheet: S) -> S:
        """Still hurt and tired, but with all that counts by the turn or by the fight over."""
        return sheet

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

    def leap_ft(self, sheet: S) -> float:
        """How far one move action goes through the air."""
        return 0

    def reach_ft(self, sheet: S, attack: Any) -> float:
        """The gap within which an attack is at its best."""

    def reach(self, sheet: S, attack: Any, apart: Separation) -> Reach:
        return Reach()

    def at_distance(self, sheet: S, attack: Any, choices: Any, apart: Separation) -> Any:
        """The choices, with what the distance to one target adds to them."""
        return choices

    def overreach(self, sheet: S, attack: Any, choices: Any) -> str | None:
        """Why these choices are more than the sheet allows. A seat is refused; the GM is warned."""
        return None

    def follow_up(
        self, sheet: S, dropped: S, other: S, between: Separation | None, away: Separation | None
    ) -> Literal["at once", "after a move"] | None:
        """Whether dropping one foe earns a free attack on an `other`, who is so far `away`."""
        return None

    def is_selective(self, attack: Any) -> bool:
        return False

    def traits(self, sheet: S) -> dict[str, int]:
        """What it can check, with each bonus."""
        return {}

    def check(self, now: Situation[S], trial: Trial) -> Procedure[Any]:
        """It tells what the character `Did`, and that it is `Checked`."""
        raise KnockbackError("This game has no checks.", "trait")

    def prop_sheet(self, prop: Prop) -> dict[str, Any]:
        """The game's own traits of a sheet that stands in for a prop."""
        return {}

    def wielded(self, sheet: S, prop: Prop, thrown: bool) -> dict[str, Any] | None:
        """The attack that throws or swings a prop. None leaves it to the sheet's own."""
        return None

    def taken_along(self, sheet: S, cast: Mapping[int, S]) -> list[int]:
        """Whom its own move takes with it."""
        return []

    def is_puppet(self, sheet: S) -> bool:
        """Whether the GM plays its turn, and a seat cannot."""
        return False

    def describe(self, effect: Any, other: str) -> tuple[str, str]:
        """A label for an effect with no condition, and words for its cause and its end."""
        return effect.cause, ""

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

    def number_of(self, rolled: Rolled) -> int:
        """The number that stands, once a die has been rerolled."""
        return rolled.face if rolled.reroll is None else rolled.reroll

    def with_rerolls(self, sheet: S, left: int) -> S:
        return sheet

    def settled(
        self,
        cast: Mapping[int, S],
        before: Mapping[int, S],
        newly_apart: Callable[[int, int], Separation | None],
    ) -> Mapping[int, S]:
        """After any action: the sheets that must change because of what befell others.

        `newly_apart` is None for two of whom neither has moved.
        """
        return {}

    def consistent(self, sheet: S, before: S, typed: bool) -> S:
        """A changed sheet with all that follows from it. The GM `typed` it, or play brought it."""
        return as_typed(sheet)

    def stances(self, sheet: S) -> list[Stance]:
        return []

    def at_turn_start(self, sheet: S) -> S:
        return sheet

    def at_turn_end(self, sheet: S, options: O_contra, number: int) -> Procedure[Any] | None:
        """Each stage may roll one die, and those are numbered from `number`."""
        return None

    def at_round_end(self, sheet: S, number: int) -> tuple[S, str] | None:
        """The sheet, and words that follow its name."""
        return None

    def actions_in_turn(self, sheet: S) -> int:
        return 2

    def seat_may(self, sheet: S, spent: tuple[Cost, ...]) -> bool:
        """Whether a player may take all these in one turn without the GM's word."""
        return not self.overspent(sheet, spent)

    def overspent(self, sheet: S, spent: tuple[Cost, ...]) -> str | None:
        """Why these are too many actions for one turn. It follows the character's name."""
        return None

    def vigour(self, sheet: S) -> float:
        """How much fight is left in it, on any scale that ends at 0. Only tactics use it."""
        return not self.is_out(sheet)

    def wear(self, sheet: S) -> int:
        """How much easier its wounds make it to hurt, rounded down to one of the `wear_steps`."""
        return 0

    def with_wear(self, sheet: S, wear: int) -> S:
        return sheet

    def is_beaten(self, sheet: S) -> bool:
        """Whether a simulation counts it out of the fight."""
        return self.is_out(sheet)

    def sways_attacks(self, effect: Any) -> bool:
        """Whether it can change how its bearer's own blows go."""
        return True

    def wears_down(self, attack: Any) -> bool:
        """Whether results that cost no vigour can add up, until the target is beaten."""
        return False

    def unplayed(self, sheet: S) -> list[str]:
        """What it has that a simulated fighter never uses."""
        return []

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


def aloft(sheet: S, before: S, can_fly: bool) -> S:
    """A flyer's typed altitude makes it airborne, or lands it; and landing takes its altitude."""
    was_airborne, is_airborne = ("airborne" in each.conditions for each in (before, sheet))
    if (
        sheet.altitude_ft
        and can_fly
        and (sheet is before or sheet.altitude_ft != before.altitude_ft)
    ):
        return sheet if is_airborne else marked(sheet, "airborne")
    if before.altitude_ft and not sheet.altitude_ft:
        return without(sheet, "airborne")
    return replace(sheet, altitude_ft=0) if was_airborne > is_airborne else sheet
