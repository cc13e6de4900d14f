"""Finding the stat blocks in a text, each with the words that introduce it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from knockback._schema.fields import NAME_LIMIT
from knockback._text.names import printable

ARMOR_CLASS = r"(?:AC|armou?r class)"
HIT_POINTS = r"(?:HPs?|hit ?points?)"
HIT_DICE = r"(?:HD|hit di(?:c)?e)"
IS = r"(?: ?[:=]| is| are| of)? ?"

_BLOCK_LIMIT = 10_000
_HEAD_LIMIT = 400
_WRAPPED_LINE = 40

_PLAIN = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}", "-")
    | dict.fromkeys("\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}", "")
    | {"\N{MULTIPLICATION SIGN}": "x", "\N{RIGHT SINGLE QUOTATION MARK}": "'", "\f": "\n"}
)
_MARKUP = re.compile(
    r"""\[/?[biu]\] | </?(?:b|i|em|strong|sup|p|br)> | ^[ >\#]++ | \b_++ | (?<!_)_++\b
    | \*{2,} | (?<![0-9])\*    # One star after a score marks a prime.""",
    re.MULTILINE | re.VERBOSE,
)
_SPACES = re.compile(r"[^\S\n]+")
_SPLIT_WORD = re.compile(r"(?<=[a-z])- ?\n(?=[a-z])")
_LONE_NUMBER = re.compile(r"\n\n?(?:[Pp]age )?[0-9]{1,3} ?\n\n?(?=\(?\w)")
_AWAITS_NUMBER = re.compile(rf"\b(?:{ARMOR_CLASS}|{HIT_POINTS}|{HIT_DICE}|level){IS}$", re.I)
_BRACKETS = re.compile(r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)")
_HAS_ARMOR, _HAS_HEALTH = (
    re.compile(rf"(?<![a-z]){label}(?:\s|[:=]|is|are|of){{0,8}}-?[0-9]|[0-9]\s?{label}\b", re.I)
    for words in (ARMOR_CLASS, f"(?:{HIT_POINTS}|{HIT_DICE})")
    for label in [words.replace(" ", r"\s")]
)
_VITAL_STATS = re.compile(r"vital\s+stat", re.IGNORECASE)
_PRONOUN = "(?:He|She|It|They|These|This|His|Her|Its|Their)"
_SEQUEL = re.compile(rf"\.?(?:\s{_PRONOUN} [a-z](?:[^.()]|\([^.()]{{1,20}}\)){{1,300}}+\.)*+")
_TITLES = "Dr|Mr|Mrs|Ms|St|Col|Lt|Sgt|Cpl|Capt|Prof|Gen|Maj|Insp|Rev|Mme|Hon|No"
_SENTENCE_END = re.compile(
    "".join(rf"(?<!\b{title})" for title in _TITLES.split("|")) + r"(?<!\b[A-Z])[.!?] ", re.I
)
_BODY_START = re.compile(
    rf"[(:\N{{EM DASH}}]| - |\n(?![a-z0-9])"
    rf"|[.,]? (?:{_PRONOUN}(?= [a-z0-9])|(?i:{ARMOR_CLASS}|{HIT_POINTS}|{HIT_DICE})\b)"
)
_COUNT = re.compile(
    r"""(?<![^\W\d])[xX]\ ?([0-9]{1,6})\b | \(([0-9]{1,6})\) | ,\ ([0-9]{1,6})\ ?$
    | (?:^|^.*\b[a-z]+:?\ ) ([0-9]{1,6}) (?:\ ?[xX])?    # There lurk 4 thugs.
      \ (?=[^\W\d]) (?!level|lvl|HD|(?:st|nd|rd|th)\b)""",
    re.VERBOSE,
)
_LIST_MARK = re.compile(r"^(?:[-\N{BULLET}]|[0-9]{1,3}[.)]) ")
_DESCRIPTION = re.compile(r"\(|(?:,| -|\N{EM DASH}) ?(?=[a-z0-9]|Level|Lvl|An? |\w+[ -][Ll]evel)")


class Entry(NamedTuple):
    """`head` is all that stands before the numbers: `Colonel Tull x2, 5th level soldier`."""

    head: str
    body: str

    @property
    def members(self) -> int:
        match = _COUNT.search(self.head)
        return int(next(filter(None, match.groups()))) if match else 1

    @property
    def name(self) -> str:
        name = _DESCRIPTION.split(_COUNT.sub("", self.head, count=1))[0]
        return printable(" ".join(name.split()).strip(" .,:;-\N{EM DASH}")[: NAME_LIMIT - 6])


def entries_in(text: str) -> Iterator[Entry]:
    """Most blocks stand in brackets after their name. Any other is a paragraph or a line."""
    text, end = _cleaned(text), 0
    for group in _BRACKETS.finditer(text):
        if has_vitals(group[0]):
            before = text[end : group.start()]
            head = _head_ending(before)
            yield from _unbracketed(before)
            end = group.end()
            sequel = _SEQUEL.match(text, end, end + _BLOCK_LIMIT)
            yield Entry(head, _one_line(f"{group[0][1:-1]} {sequel[0] if sequel else ''}"))
    yield from _unbracketed(text[end:])


def has_vitals(text: str) -> bool:
    """Whether it has two of: hit points or dice, an armor class, and the words "vital stats"."""
    return sum(bool(sign.search(text)) for sign in (_HAS_ARMOR, _HAS_HEALTH, _VITAL_STATS)) > 1


def _cleaned(text: str) -> str:
    text = _SPACES.sub(" ", unicodedata.normalize("NFKC", text).translate(_PLAIN))
    text = _SPLIT_WORD.sub("", _MARKUP.sub("", text)).replace(" \n", "\n")
    return _LONE_NUMBER.sub(_unless_page_number, text)


def _unless_page_number(match: re.Match[str]) -> str:
    before, after = (
        match.string[max(0, match.start() - 20) : match.start()],
        match.string[match.end()],
    )
    return match[0] if _AWAITS_NUMBER.search(before) and not after.isdigit() else "\n"


def _head_ending(before: str) -> str:
    """The last sentence, which may have begun on an earlier line if the lines are wrapped."""
    *earlier, head = before[-_HEAD_LIMIT:].rstrip(" \n.:").split("\n")
    while earlier and earlier[-1] and not earlier[-1].endswith((".", "!", "?", ":")):
        follows_a_block = len(earlier) == 1 and before.startswith((" ", ". "))
        is_wrapped = len(earlier[-1]) >= _WRAPPED_LINE or follows_a_block
        goes_on = head[:1].islower() or re.match("[0-9]+[a-z]{2}", head) or earlier[-1][-1] == ","
        if not (is_wrapped or goes_on):
            break
        head = f"{earlier.pop()} {head}"
    return _SENTENCE_END.split(_LIST_MARK.sub("", head.strip()))[-1]


def _unbracketed(text: str) -> Iterator[Entry]:
    previous = ""
    for paragraph in filter(None, map(str.strip, text.split("\n\n"))):
        blocks = [line for line in paragraph.split("\n") if has_vitals(line)]
        for block in blocks if len(blocks) > 1 else filter(has_vitals, [paragraph]):
            block = _LIST_MARK.sub("", block)
            start = _BODY_START.search(f" {block}")
            cut = max(0, start.start() - 1) if start else 0
            heading = previous if len(previous) < _WRAPPED_LINE else ""
            yield Entry(_one_line(block[:cut])[:_HEAD_LIMIT] or heading, _one_line(block[cut:]))
        previous = paragraph


def _one_line(text: str) -> str:
    return " ".join(text[:_BLOCK_LIMIT].split())
