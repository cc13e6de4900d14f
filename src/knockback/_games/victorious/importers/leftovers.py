"""The sentences and fields of a stat block that say more than was read from them."""

import re
from collections.abc import Iterable

from knockback._engine.ledger import Ledger

_PART_END = re.compile(r"(?<=[^.][^.][.;!])\s|\s(?=(?:[A-Z][a-z]{2,12}|[A-Z]{2,3}|BtH):)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SAYS_NOTHING = re.compile(
    r"th(?:e|is|ese|eir|ey)|s?he|h(?:is|er|as|ave)|its?|is|are|and|or|an|of|for|with|to|hit|can|per"
    r"|vital|stats?|statistics|creatures?|characters?|attacks?|points?|damage|dmg|doing|round|fee?t"
    r"|str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|physical|mental|significant|attributes|whose|humans?|carr(?:y|ies)",
    re.I,
)
_LOOKS_LIKE = {
    "an attack": re.compile(r"\b(?:breath|gaze|poison|paraly|blast)", re.I),
    "a defense": re.compile(
        r"\b(?:acrobat|invulnerab|reduction|DR\b|immun|resist|regenerat)", re.I
    ),
    "a way to move": re.compile(r"\b(?:swim|climb|burrow|leap|teleport|fl(?:y|ies|ight))", re.I),
}


def keep_unread(
    ledger: Ledger, body: str, read: Iterable[re.Pattern[str]], names: Iterable[str]
) -> None:
    """Keep each part that has words besides those that were `read` or are in `names`."""
    rest = body
    for pattern in read:
        rest = pattern.sub(lambda match: " " * len(match[0]), rest)
    named = {word.lower() for name in names for word in _WORD.findall(name)}
    start = 0
    for end in [*(mark.start() for mark in _PART_END.finditer(body)), len(body)]:
        words = [word for word in _WORD.findall(rest, start, end) if word.lower() not in named]
        if left := " ".join(word for word in words if not _SAYS_NOTHING.fullmatch(word)):
            kinds = (kind for kind, look in _LOOKS_LIKE.items() if look.search(left))
            ledger.keep(body[start:end].strip(" ;:("), next(kinds, None))
        start = end
