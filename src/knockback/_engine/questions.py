"""What a rule may ask for, and how it says what comes next.

A rule never rolls. It returns `Ask(question, then)`, and whoever runs it calls `then` with the
outcome that matters (the degrees, not the face): once for a ruling, once per outcome for odds.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from knockback._engine.dice import D20, Dice
from knockback._engine.people import GM, Person, Phrase
from knockback._errors import KnockbackError

_MOST_SUMS = 1_000_000


class Rolled(Struct, frozen=True, gc=False):
    """What the dice showed, and what they showed the second time if they were rerolled."""

    face: int
    reroll: int | None = None


class Spread(Struct, frozen=True):
    """Each outcome of a question, with its number of ways out of `total`."""

    ways: tuple[tuple[Any, int], ...]
    total: int

    @classmethod
    def certain(cls, outcome: object) -> "Spread":
        return cls(((outcome, 1),), 1)


class Question(Struct, frozen=True, gc=False):
    """Something that only the table can answer. `key` names the answer in a request."""

    key: str
    by: Person
    purpose: Phrase

    def spread(self) -> Spread:
        raise NotImplementedError

    def fails(self, rolled: Rolled) -> bool:
        return False


class Pick(Struct, frozen=True):
    """One option of a choice. `instead` offers it once another has been taken."""

    value: str
    label: str
    instead: str


class Choice(Question, frozen=True):
    """Its key is a field of the game's choices, set to "ask". Odds take the last option."""

    options: tuple[Pick, ...]

    def spread(self) -> Spread:
        return Spread.certain(self.options[-1].value)


class D20Roll(Question, frozen=True):
    """A d20 and a bonus. Each rule grades the die in its own way."""

    dice: ClassVar[Dice] = D20
    bonus: int

    def grade(self, rolled: Rolled) -> Hashable:
        raise NotImplementedError

    def spread(self) -> Spread:
        return _spread_of_d20(self)


@lru_cache(maxsize=4096)
def _spread_of_d20(roll: D20Roll) -> Spread:
    return Spread(tuple(Counter(map(roll.grade, _D20_FACES)).items()), len(_D20_FACES))


class Check(D20Roll, frozen=True):
    """A d20 roll against a DC. Unless a game says more, meeting it is all that matters."""

    dc: int

    def grade(self, rolled: Rolled) -> Hashable:
        return not self.fails(rolled)

    def fails(self, rolled: Rolled) -> bool:
        return rolled.face + self.bonus < self.dc

    def spread(self) -> Spread:
        """A grade depends on the margin alone, so checks with one margin share their spread."""
        return _spread_of_check(type(self), self.bonus - self.dc, astuple(self)[_SHARED_FIELDS:])


_SHARED_FIELDS = len(Check.__struct_fields__)


@lru_cache(maxsize=4096)
def _spread_of_check(kind: type[Check], margin: int, own_fields: tuple[Any, ...]) -> Spread:
    return _spread_of_d20(kind("", GM, (), margin, 0, *own_fields))


_D20_FACES = tuple(Rolled(face) for face in range(D20.low, D20.high + 1))


class Total(Question, frozen=True):
    """A dice expression whose total is the outcome."""

    dice: Dice

    def grade(self, rolled: Rolled) -> int:
        return rolled.face

    def spread(self) -> Spread:
        if len(self.dice.sides) * (self.dice.high - self.dice.low) > _MOST_SUMS:
            raise KnockbackError(
                f"Exact odds for {self.dice.text} would take too long. Use fewer dice."
            )
        ways = self.dice.ways()
        return Spread(tuple(enumerate(ways, self.dice.low)), sum(ways))


class Reported(Total, frozen=True):
    """A total that changes no state, so that odds need not branch on it."""

    def spread(self) -> Spread:
        return Spread.certain(self.dice.low)


Roll: TypeAlias = D20Roll | Total

S = TypeVar("S")


class Ask(Struct, Generic[S], gc=False):
    """A question, and what follows from each outcome."""

    question: Question
    then: "Callable[[Any], S | Ask[S]]"


Next: TypeAlias = S | Ask[S]
