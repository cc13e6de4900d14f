"""The sentences and fields of a stat block that say more than was read from them."""

import re
from collections.abc import Iterable, Iterator

_PART_END = re.compile(r"(?<=[^.][^.][.;!])\s|\s(?=(?:[A-Z][a-z]{2,12}|[A-Z]{2,3}|BtH):)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SAYS_NOTHING = re.compile(
    r"th(?:e|is|ese|eir|ey)|s?he|h(?:is|er|as|ave)|its?|is|are|and|or|an|of|for|with|to|hit|can|per"
    r"|vital|stats?|statistics|creatures?|characters?|attacks?|points?|damage|dmg|doing|round|fee?t"
    r"|str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|physical|mental|significant|attributes|whose|humans?|carr(?:y|ies)",
    re.I,
)
NOTABLE = re.compile(
    r"\b(?:acrobat|invulnerab|reduction|DR\b|immun|resist|regenerat|breath|gaze|poison|paraly"
    r"|blast|swim|climb|burrow|leap|teleport|fl(?:y|ies|ight))\w*",
    re.I,
)


def unread_parts(
    body: str, read: Iterable[re.Pattern[str]], names: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each such part, whole, and what is left of it without what was `read` or is in `names`."""
    rest = body
    for pattern in read:
        rest = pattern.sub(lambda match: " " * len(match[0]), rest)
    named = {word.lower() for name in names for word in _WORD.findall(name)}
    start = 0
    for end in [*(mark.start() for mark in _PART_END.finditer(body)), len(body)]:
        words = [word for word in _WORD.findall(rest, start, end) if word.lower() not in named]
        if left := [word for word in words if not _SAYS_NOTHING.fullmatch(word)]:
            yield body[start:end].strip(" ;:("), " ".join(left)
        start = end
