"""The parts of an attack besides its Damage, and how each is typed as one short text."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta

from knockback._errors import KnockbackError
from knockback._games.mm3.conditions import Condition
from knockback._schema.fields import Count, Record, Size, Spelling, about
from knockback._space.blasts import Shape
from knockback._text.names import quoted
from knockback._text.units import read_length

Defense = Literal["fortitude", "will", "dodge"]
Escape = Literal["fortitude", "will", "dodge", "strength"]

_USUAL_SIZE_FT = {"burst": 30, "cone": 60, "line": 30}


class AreaEffect(Record, kw_only=True, frozen=True):
    """M53."""

    shape: Annotated[Shape, about("Shape", "Of the area.")]
    size_ft: Annotated[
        Size | None,
        about("Size (ft)", "A burst's radius (30), or a cone's (60) or line's (30) length."),
    ] = None

    @property
    def extent_ft(self) -> float:
        return self.size_ft or _USUAL_SIZE_FT[self.shape]


class Affliction(Record, kw_only=True, frozen=True):
    """M52."""

    rank: Annotated[Count, about("Rank", "Resisted against DC 10 + this.")]
    conditions: Annotated[
        tuple[Annotated[tuple[Condition, ...], Meta(max_length=10)], ...],
        Meta(min_length=1, max_length=3),
        about("Conditions", "For each degree of failure, up to three."),
    ]
    resisted_by: Annotated[Defense, about("Resisted by", "The defense that is rolled.")] = (
        "fortitude"
    )
    overcome_by: Annotated[
        Escape | None,
        about("Overcome by", "If none, the same; but Fortitude for Dodge.", rare=True),
    ] = None
    cumulative: Annotated[bool, about("Cumulative", "Later results add up.", rare=True)] = False
    progressive: Annotated[
        bool, about("Progressive", "Failing to shake it off adds a degree.", rare=True)
    ] = False


def _read_area(text: str) -> dict[str, Any]:
    shape, *size = re.split(r"[\s:]+", text.strip().lower(), maxsplit=1)
    return {"shape": shape, "size_ft": read_length(size[0], "ft") if size else None}


def _write_area(area: AreaEffect) -> str:
    return area.shape + (f" {area.size_ft:.10g}" if area.size_ft else "")


_AFFLICTION = re.compile(
    r"(\d{1,3})(?:[ :](?!cumulative|progressive|overcome)([a-z]+))?"
    r"(?: overcome by ([a-z]+))?((?: cumulative| progressive){0,2}) ?:(.*)"
)
_AFFLICTION_HINT = "Such as: 8 will: dazed / stunned, impaired / asleep."


def _read_affliction(text: str) -> dict[str, Any]:
    if not (found := _AFFLICTION.fullmatch(" ".join(text.lower().split()))):
        raise KnockbackError(f"{quoted(text)} is no Affliction. {_AFFLICTION_HINT}")
    rank, resisted_by, overcome_by, extras, degrees = found.groups()
    return {
        "rank": int(rank),
        "conditions": [
            re.findall(r"(?!and\b)\b[^\s,+&]+", each) for each in re.split("[/;]", degrees)
        ],
        "resisted_by": resisted_by or "fortitude",
        "overcome_by": overcome_by,
        "cumulative": "cumulative" in extras,
        "progressive": "progressive" in extras,
    }


def _write_affliction(affliction: Affliction) -> str:
    overcome = f" overcome by {affliction.overcome_by}" if affliction.overcome_by else ""
    extras = " cumulative" * affliction.cumulative + " progressive" * affliction.progressive
    head = f"{affliction.rank} {affliction.resisted_by}{overcome}{extras}"
    return f"{head}: {' / '.join(map(', '.join, affliction.conditions))}"


AREA_SPELLING = Spelling("Such as: burst, cone 120 or line 30.", _read_area, _write_area)
AFFLICTION_SPELLING = Spelling(_AFFLICTION_HINT, _read_affliction, _write_affliction)
