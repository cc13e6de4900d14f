"""Attribute scores and primes, as the games of the SIEGE engine print them."""

import re
from bisect import bisect_right

# The lowest score of each modifier from -3 up to +3. Past those, two points add one.
_LOWEST_SCORES = (2, 4, 6, 9, 13, 16, 18)
_ATTRIBUTE = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_PRIME = re.compile(
    rf"""(?:[\s,/&+]|and\b)*+
    (?P<name>{_ATTRIBUTE}|physical|phys|mental|both|all|none|p|m)\b (?:\.(?=[,/]))?
    (?P<score>\ \(?[0-9]{{1,2}}\)?(?:\ ?\([+-]?[0-9]\))?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_PHYSICAL = frozenset({"p", "phy", "bot", "all"})


def modifier_of(score: int) -> int:
    return bisect_right(_LOWEST_SCORES, score) - 4 + max(0, score - _LOWEST_SCORES[-1]) // 2


def read_primes(text: str, start: int = 0) -> dict[str, bool]:
    """Which of the two primes that count are in the list at `start`. Empty if no list is there."""
    items: list[re.Match[str]] = []
    while item := _PRIME.match(text, start):
        if items and item["score"] and not items[0]["score"]:
            break  # The list has ended, and the scores have begun.
        items.append(item)
        start = item.end()
    named = {item["name"][:3].lower() for item in items}
    physical = not named.isdisjoint(_PHYSICAL)
    return {f"{name}_prime": physical or name in named for name in ("con", "dex") if named}
