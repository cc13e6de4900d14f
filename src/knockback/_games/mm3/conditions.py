"""M10 and M50: the conditions, and what each counts as."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

# fmt: off
Condition = Literal[
    "airborne", "asleep", "blind", "bound", "compelled", "controlled", "dazed", "defenseless",
    "disabled", "entranced", "exhausted", "fatigued", "hindered", "immobile", "impaired",
    "incapacitated", "paralyzed", "prone", "restrained", "staggered", "stunned", "surprised",
    "transformed", "unaware", "vulnerable",
]
# fmt: on
Exposure = Literal["vulnerable", "defenseless"] | None

_COUNTS_AS: dict[str, tuple[Condition, ...]] = {
    **dict.fromkeys(("asleep", "paralyzed", "incapacitated"), ("defenseless", "stunned")),
    "bound": ("defenseless", "immobile", "impaired"),
    **dict.fromkeys(("restrained", "blind"), ("vulnerable", "hindered")),
    "surprised": ("vulnerable", "stunned"),
    "entranced": ("stunned",),
    "exhausted": ("impaired", "hindered"),
    **dict.fromkeys(("fatigued", "staggered", "prone"), ("hindered",)),
}


class InForce(Struct, frozen=True, gc=False, cache_hash=True):
    """Conditions by their own `names`, and what they come to.

    `penalty` is on attack, Acrobatics, Agility and Dexterity checks, and never on resistance.
    """

    names: tuple[Condition, ...]
    exposure: Exposure
    stunned: bool
    hindered: bool
    immobile: bool
    penalty: int


@lru_cache(maxsize=1024)
def in_force(names: tuple[Condition, ...]) -> InForce:
    counted = {*names, *(each for name in names for each in _COUNTS_AS.get(name, ()))}
    return InForce(
        names,
        "defenseless"
        if "defenseless" in counted
        else "vulnerable"
        if "vulnerable" in counted
        else None,
        "stunned" in counted,
        "hindered" in counted,
        "immobile" in counted,
        -5 if "disabled" in counted else -2 * ("impaired" in counted),
    )
