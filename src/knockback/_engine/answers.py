"""The shapes of an answer that both games share."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from knockback._engine.events import Struck
from knockback._engine.people import Part
from knockback._engine.questions import Pick
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._space.line import Point

Authority = Literal["K", "B", "R", "X"]
Posture = Literal["standing", "prone", "airborne"]


class Step(Struct, frozen=True, gc=False):
    """One step of an explanation. `mark` says on whose authority it rests."""

    rule: str
    text: str
    mark: Authority


class Need(Struct, frozen=True, omit_defaults=True):
    """The roll or the choice that a ruling waits for.

    A roll is from `low` to `high`. That counts the `modifier`, which the dice do not show.
    """

    key: str
    who: Part
    prompt: str
    dice: str | None = None
    bonus: int | None = None
    dc: int | None = None
    low: int | None = None
    high: int | None = None
    modifier: int = 0
    options: tuple[Pick, ...] = ()


class Plain(Struct, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        """As plain JSON data, with the names of the contract."""
        try:
            data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        except UnicodeEncodeError:
            raise KnockbackError(
                "A name holds half of a surrogate pair. Send valid Unicode."
            ) from None
        return data


class Needs(Plain, frozen=True, kw_only=True):
    """A ruling that stopped for a roll or a choice. Send the request again with it added."""

    status: Literal["needs"]
    needs: Need
    steps: list[Step]


class BaseImpact(Struct, frozen=True, kw_only=True):
    at_ft: float
    name: str | None
    creature: bool
    broke: bool
    sources: tuple[str, ...]


def impact_fields(struck: Struck, travelled_ft: float) -> dict[str, Any]:
    obstacle = struck.obstacle
    return {
        "at_ft": obstacle.at_ft,
        "name": obstacle.thing.name,
        "creature": obstacle.creature,
        "broke": struck.broke,
        "sources": tuple(map(str, obstacle.sources(struck.broke, travelled_ft))),
    }


class Underfoot(Struct, frozen=True):
    """What is under the target at the end."""

    name: str | None
    kind: str
    height_ft: float


class BaseFall(Struct, frozen=True):
    height_ft: float


class Resolved(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """A finished ruling. Each game adds fields of its own."""

    status: Literal["resolved"]
    headline: str
    hit: bool
    distance_ft: float
    travelled_ft: float
    posture: Posture
    impacts: tuple[BaseImpact, ...]
    fall: BaseFall | None
    ground: Underfoot
    target: Sheet
    end_at: Point | None = None
    rolls: dict[str, int]
    steps: list[Step]


class Card(Plain, frozen=True):
    """A hit before any die: what to roll against what, and what follows.

    `asks` lists the rolls and choices that the hit can come to.
    """

    headline: str
    steps: list[Step]
    asks: list[str]


def posture_of(conditions: tuple[str, ...]) -> Posture:
    if "prone" in conditions:
        return "prone"
    return "airborne" if "airborne" in conditions else "standing"
