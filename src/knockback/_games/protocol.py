"""All that the rest of Knockback knows of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from knockback._engine.answers import Needs, Resolved
from knockback._engine.course import check_direction
from knockback._engine.fight_rules import FightRules
from knockback._engine.hits import Hit
from knockback._engine.narration import Narrator
from knockback._engine.readers import Readers
from knockback._engine.request import Alternative, BaseRequest, RollNames, Sheet
from knockback._schema.fields import Record

S = TypeVar("S", bound=Sheet)
R = TypeVar("R", bound=BaseRequest)
T = TypeVar("T", bound=Record)


class Quick(Struct, frozen=True):
    """The quick ruling's form, by part of the request: the fields on show, and an example."""

    up_front: dict[str, tuple[str, ...]]
    opening: dict[str, dict[str, Any]]


class ItHit(Struct, frozen=True):
    """How an attack in a fight is said to hit with no roll: by its `choices` or its `tweaks`."""

    part: str
    values: dict[str, Any]


class Display(Struct, frozen=True, kw_only=True):
    """What the command line and the page show of a game, beyond its fields."""

    chances: tuple[str, ...]  # the figures of the summary that a player weighs
    rare_chances: tuple[str, ...] = ("fell",)  # and those shown only where they can happen
    examples: dict[str, str]  # flags for the help of `hit`, `odds` and `sweep`
    quick: Quick
    it_hit: ItHit
    reroll: str | None = None  # what a second die is called, where there is one
    features: tuple[str, ...] = ()
    set_by_options: tuple[str, ...] = ()  # choices that no form shows
    remembered: tuple[str, ...] = ()  # choices that an attack keeps for next time
    players_choose: tuple[str, ...] = ()  # choices that a player may make unasked
    handout: tuple[str, ...] = ()  # the rules that a player needs on one page
    simulated: tuple[str, ...] = ()  # sentences on what a simulation takes for granted
    unsimulated: tuple[str, ...] = ()  # what a player may do, and simulated fighters never do
    hero_starts_with: dict[str, int] = {}  # counters that nobody else is shown at 0
    in_plain_sight: tuple[str, ...] = ()  # traits that players see even of an unrevealed foe
    walls_break: str | None = None  # the option that lets a throw go through a wall
    difficulty: str = "DC"  # what a check is made against
    check_terms: tuple[str, ...] = ("their_trait",)  # which of that and "prime" a check takes
    harm: str = "Damage"  # what the amount of harm that is no attack is called


class Adviser(Struct, Generic[R], frozen=True):
    """What `odds --goal` and `odds --defender` weigh.

    A goal lists its figure, and then those that break a tie. `harms` are gravest first.
    """

    goals: Mapping[str, Sequence[str]]
    harms: Sequence[str]
    attacking: "Ways[R]"
    defending: "Ways[R]"


R_contra = TypeVar("R_contra", bound=BaseRequest, contravariant=True)


class Ways(Protocol[R_contra]):
    def __call__(self, request: R_contra, /) -> tuple[list[Alternative], list[str]]:
        """The legal ways to play a hit, and notes on them."""


class Game(Protocol[S, R, T]):
    """Over a game's own sheet, request and options. Its ready-made fights lie in `examples/`."""

    name: str
    title: str
    character: type[S]
    request: type[R]
    options: type[T]
    attack: type[Record]
    choices: type[Record]
    answers: tuple[type[Resolved], type[Needs]]
    rolls: RollNames
    harm_roll: str = "harm"  # the one that resists harm with no attacker, if any does
    summary: Mapping[str, str]  # the figures of the odds, with their labels
    tally: str  # the name of an `Ending`'s count of harm
    display: Display

    def declare(self, request: R) -> Hit[Any]:
        """Raises if the hit is against the rules."""

    @property
    def narrator(self) -> type[Narrator]: ...

    @property
    def fight_rules(self) -> FightRules[S, T]: ...

    def check_unforced(self, request: R) -> None:
        """The checks that a fight skips, because its GM may have overruled them."""
        check_direction(request.scene)

    def trades(self, request: R) -> list[Alternative]:
        """The ways to declare this hit, the least knockback first."""
        return [Alternative("The hit", request, declared=True)]

    def longest_throw_ft(self, request: R) -> float:
        """With nothing in the way."""
        return self.declare(request).throws()[-1].distance_ft

    def bargain(self, request: R) -> str:
        """What a declaration comes to, besides the distance: "Damage 6, DC 21"."""
        return ""

    def aim_cost(self, request: R) -> str | None:
        """What aiming costs, in words. None where this attack cannot be aimed."""
        return None

    def adviser(self) -> Adviser[R] | None:
        return None

    def readers(self) -> Readers:
        return Readers()
