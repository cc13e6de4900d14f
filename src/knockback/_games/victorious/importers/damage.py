"""Damage as the games of the SIEGE engine print it."""

import re

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?(?:[0-9]{0,3}d)?[0-9]{1,4}\b(?! to hit)){0,5}"
RANGE = r"[0-9]{1,3}-[0-9]{1,3}"

_SIDES = (4, 6, 8, 10, 12, 3, 2, 20)


def as_notation(damage: str) -> int | str:
    """`2-12` as `2d6`, since it would otherwise be a subtraction."""
    damage = damage.lower().replace(" ", "")
    if not re.fullmatch(RANGE, damage):
        return int(damage) if damage.isdecimal() else damage
    low, high = map(int, damage.split("-"))
    if high <= low:
        return damage
    if low and high % low == 0 and high // low in _SIDES:
        return f"{low}d{high // low}"
    spread = high - low
    count = next((n for n in range(1, 7) if spread % n == 0 and spread // n + 1 in _SIDES), 1)
    return f"{count}d{spread // count + 1}{low - count:+}".removesuffix("+0")
