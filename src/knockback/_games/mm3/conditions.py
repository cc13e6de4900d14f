"""M10 and M50: the conditions, and what each counts as."""

from collections.abc import Collection
from typing import Final, Literal, get_args

# fmt: off
Condition = Literal[
    "airborne", "asleep", "blind", "bound", "compelled", "controlled", "dazed", "defenseless",
    "disabled", "entranced", "exhausted", "fatigued", "hindered", "immobile", "impaired",
    "incapacitated", "paralyzed", "prone", "restrained", "staggered", "stunned", "surprised",
    "transformed", "unaware", "vulnerable",
]
# fmt: on
Exposure = Literal["vulnerable", "defenseless"] | None

PUPPET = frozenset(("controlled", "transformed"))

_COUNTS_AS: dict[str, tuple[Condition, ...]] = {
    **dict.fromkeys(("asleep", "paralyzed", "incapacitated"), ("defenseless", "stunned")),
    "bound": ("defenseless", "immobile", "impaired"),
    **dict.fromkeys(("restrained", "blind"), ("vulnerable", "hindered")),
    "surprised": ("vulnerable", "stunned"),
    "entranced": ("stunned",),
    "exhausted": ("impaired", "hindered"),
    **dict.fromkeys(("fatigued", "staggered", "prone"), ("hindered",)),
}


_COUNTED_AS = {
    name: {name, *(each for each, counts in _COUNTS_AS.items() if name in counts)}
    for name in get_args(Condition)
}

# M15: each of these replaces the ones before it, so the worse of two is their max().
UNHURT: Final = 0
DAZED: Final = 1
STAGGERED: Final = 2
INCAPACITATED: Final = 3
HURT_NAMES: dict[int, Condition] = {
    DAZED: "dazed",
    STAGGERED: "staggered",
    INCAPACITATED: "incapacitated",
}


def counts_as(names: Collection[Condition], condition: Condition) -> bool:
    return not _COUNTED_AS[condition].isdisjoint(names)


def hurt_of(names: Collection[Condition]) -> int:
    return max((level for level, name in HURT_NAMES.items() if name in names), default=UNHURT)


def conditions_from(names: Collection[Condition]) -> tuple[Condition, ...]:
    """M10, M15, M33: the worst hurt stands for the rest, and whoever is prone is not airborne."""
    shown = set(names)
    if "incapacitated" in shown:
        shown = shown - {"staggered", "dazed"} | {"prone"}
    if "staggered" in shown:
        shown.discard("dazed")
    if "prone" in shown:
        shown.discard("airborne")
    return tuple(sorted(shown))
