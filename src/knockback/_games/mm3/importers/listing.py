"""An attack as a sheet lists it, before anything is made of it."""

from itertools import pairwise
from re import Pattern
from typing import NamedTuple

from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import RANKED_EFFECT

ATTACK_LIMIT = 100


class Listing(NamedTuple):
    """What the sheet does not say is None, or empty."""

    name: str
    bonus: int | None = None
    rank: int | None = None  # of Damage, with any Strength included
    dc: int | None = None
    critical_from: int | None = None
    ranged: bool | None = None
    strength_based: bool | None = None
    remarks: str = ""  # the rest of the attack's line
    power: str = ""  # the effect of the power or equipment of the same name
    affliction: str = ""  # for sheets that keep it apart from the rest of the line
    origins: tuple[Power, ...] = ()  # the powers that it is made of

    @property
    def words(self) -> str:
        return f"{self.remarks}, {self.power}"

    def words_about(self, effect: Pattern[str]) -> str:
        """`words`, without what is said of any other effect that is linked to this one."""
        return f"{_about(effect, self.remarks)}, {_about(effect, self.power)}"


def _about(effect: Pattern[str], text: str) -> str:
    starts = [match.start() for match in RANKED_EFFECT.finditer(text)]
    if not starts:
        return text
    parts = (text[start:end] for start, end in pairwise([0, *starts[1:], len(text)]))
    return " ".join(part for part, at in zip(parts, starts, strict=True) if effect.match(text, at))
