"""The shapes of an answer that both games share."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from knockback._engine.questions import Who
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._space.line import Point
from knockback._text.units import plain_number

Mark = Literal["K", "B", "R", "X"]
Posture = Literal["standing", "prone", "airborne"]

SHARED_SUMMARY = {
    "hit": "Hit",
    "moved": "Moved",
    "thrown": "Thrown",
    "struck": "Hits obstacle",
    "prone": "Prone",
    "mean_travelled_ft": "Mean distance",
}
"""The figures of the odds' summary that both games have, with their labels."""


class Step(Struct, frozen=True, gc=False):
    """One step of an explanation. `mark` says on whose authority it rests."""

    rule: str
    text: str
    mark: Mark


class Need(Struct, frozen=True, omit_defaults=True):
    """The roll or the choice that a ruling waits for. The dice can show `low` to `high`."""

    key: str
    who: Who
    prompt: str
    dice: str | None = None
    bonus: int | None = None
    dc: int | None = None
    low: int | None = None
    high: int | None = None


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    def to_dict(self) -> dict[str, Any]:
        """The answer as plain JSON data, with the names of the contract."""
        try:
            data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        except UnicodeEncodeError:
            raise KnockbackError(
                "A name holds half of a surrogate pair. Send valid Unicode."
            ) from None
        return data


class Needs(Answer, frozen=True, kw_only=True):
    """A ruling that stopped for a roll or a choice. Send the request again with it added."""

    _schema_name: ClassVar[str] = "AnswersNeeds"
    status: Literal["needs"]
    needs: Need
    steps: list[Step]


class BaseImpact(Struct, frozen=True, kw_only=True):
    at_ft: float
    name: str | None
    creature: bool
    broke: bool
    sources: tuple[str, ...]


class Resolved(Answer, frozen=True, kw_only=True):
    """A finished ruling. Each game adds fields of its own."""

    status: Literal["resolved"]
    headline: str
    hit: bool
    distance_ft: float
    travelled_ft: float
    posture: Posture
    impacts: tuple[BaseImpact, ...]
    target: Sheet
    end_at: Point | None = None
    rolls: dict[str, int]
    steps: list[Step]


class Card(Answer, frozen=True):
    """A hit before any die: what to roll against what, and what follows."""

    headline: str
    steps: list[Step]


class Obstruction(Struct, frozen=True):
    """An obstacle that a throw would strike. `rank` says how hard, in a game that has one.

    `sources` takes in every piece of wall that would go with it, so that a GM who marks it as
    giving way marks them all.
    """

    at_ft: float
    label: str
    broke: bool
    sources: tuple[str, ...]
    gives_way: bool
    debris: int | str | None
    rank: int | None


class Throw(Struct, frozen=True):
    """Where a hit would send the target, for a preview. `why` explains a short or absent one."""

    label: str
    distance_ft: float
    travelled_ft: float
    obstructions: tuple[Obstruction, ...]
    why: str | None = None


class Odds:
    """The exact chances of one hit.

    Made from whole-number weights, and reduced to fractions only when they are read.
    """

    status: Literal["odds"] = "odds"

    def __init__(
        self, ends: list[tuple[dict[str, Any], int]], sums: Mapping[str, int | Fraction]
    ) -> None:
        self._ends = sorted(ends, key=lambda end: -end[1])
        self._sums = sums
        self._total = sum(weight for _, weight in ends)

    @property
    def summary(self) -> dict[str, Fraction]:
        """Chances and means after the whole hit, by the names of the contract."""
        return {name: Fraction(value, self._total) for name, value in self._sums.items()}

    @property
    def outcomes(self) -> list[dict[str, Any]]:
        """Each distinct end, likeliest first, with its chance `p`."""
        return [{"p": Fraction(weight, self._total), **end} for end, weight in self._ends]

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain JSON data, with fractions as strings."""
        total = self._total
        return {
            "status": self.status,
            "summary": {name: _ratio(value, total) for name, value in self._sums.items()},
            "outcomes": [{"p": _ratio(weight, total), **end} for end, weight in self._ends],
        }


def _ratio(part: int | Fraction, whole: int) -> str:
    """`str(Fraction(part, whole))`, at a fifth of the cost."""
    top, bottom = part.numerator, part.denominator * whole
    common = gcd(top, bottom)
    return str(top // common) if bottom == common else f"{top // common}/{bottom // common}"


def posture_of(conditions: tuple[str, ...]) -> Posture:
    if "prone" in conditions:
        return "prone"
    return "airborne" if "airborne" in conditions else "standing"


def exact_feet(feet: float) -> int | Fraction:
    """A distance as the decimal that it is written as: 11.878, not its binary neighbour."""
    feet = plain_number(feet)
    return feet if isinstance(feet, int) else Fraction(repr(feet))
