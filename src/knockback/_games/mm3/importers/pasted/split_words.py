"""Lines that a copy from a PDF has put between the two halves of a hyphenated word."""

import re
from itertools import takewhile

from knockback._games.mm3.importers.pasted.furniture import GAME_WORD, is_suspect
from knockback._games.mm3.importers.pasted.titles import POWER_LEVEL
from knockback._games.mm3.importers.wording import phrase

_MOST_LINES = 6
_LONGEST_TITLE = 80
_FIRST_HALF = re.compile(r"([A-Za-z]{0,20}[a-z])-$")
_SECOND_HALF = re.compile(r"[a-z]{1,20}")
_RANKED = re.compile(r"[a-z] \d{1,2}$")
_MERE_WORDS = re.compile(r"[^\d:,;()]{1,80}")
# As in Strength-Based: the hyphen is the word's own, and the next line finishes the word.
_COMPOUND = phrase(r"(?:attack|back|based|crawl(?:ing)?|down|effect|fall|lethal|out|up)\b")
_ABILITIES = phrase(r"\W*+(?:abilities\W*+$|str(?:ength)?\W*+(?:\d|sta|$))")


def without_intruders(rows: list[str]) -> tuple[list[str], list[str]]:
    """The rows with each word's halves together, and the page's own lines that stood between.

    A character's title is kept, and so is what may be a power with its rank. They wait for the end
    of the block, which goes on past them.
    """
    kept: list[str] = []
    dropped: list[str] = []
    waiting: list[str] = []
    at = 0
    while at < len(rows):
        if waiting and _opens_a_block(rows[at]):
            kept += waiting
            waiting.clear()
        kept.append(rows[at])
        between = _intruders(rows[at], rows[at + 1 : at + 2 + _MOST_LINES])
        is_wanted = any(_is_a_title(line) or _RANKED.search(line) for line in between)
        (waiting if is_wanted else dropped).extend(between)
        at += 1 + len(between)
    return kept + waiting, dropped


def _intruders(row: str, following: list[str]) -> list[str]:
    if not row.endswith("-") or not (first := _FIRST_HALF.search(row[-30:])):
        return []
    between = [*takewhile(lambda line: not _SECOND_HALF.match(line), following)]
    if between == following or _COMPOUND.match(following[0]):
        return []
    second = _SECOND_HALF.findall(following[len(between)])[0]
    if GAME_WORD.fullmatch(second) and not GAME_WORD.fullmatch(first[1] + second):
        return []  # it is a whole word, and no half of one
    are_heads = (_MERE_WORDS.fullmatch(e) or is_suspect(e) or _is_a_title(e) for e in between)
    return between if all(are_heads) else []


def _opens_a_block(row: str) -> bool:
    return not _SECOND_HALF.match(row) and bool(_is_a_title(row) or _ABILITIES.match(row))


def _is_a_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and bool(POWER_LEVEL.search(line))
