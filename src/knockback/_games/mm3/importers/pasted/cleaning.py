"""Pasted text without its markup, with plain dashes, round brackets and single spaces."""

import html
import re
from typing import NamedTuple

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.pasted.furniture import without_furniture
from knockback._games.mm3.importers.pasted.grids import without_tables
from knockback._games.mm3.importers.pasted.scores import LABEL
from knockback._games.mm3.importers.pasted.split_words import without_intruders

LINE_LIMIT = 150_000

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff*`\\\u2020", ""),
        **dict.fromkeys("\u00b9\u00b2\u00b3", ""),  # raised footnote numbers
        **dict(
            zip("\ufb00\ufb01\ufb02\ufb03\ufb04", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)
        ),
        **{chr(0xFEE0 + code): chr(code) for code in range(ord("+"), ord(":") + 1)},  # full width
        **dict.fromkeys("\u00b7\u25aa\u25cf\u25e6\u2219", "\N{BULLET}"),
        **dict.fromkeys("\u201c\u201d", '"'),
        "_": " ",
        **dict.fromkeys("[{", "("),
        **dict.fromkeys("]}", ")"),
    }
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_BREAKING_TAG = re.compile(r"<(?:br|/?(?:p|div|li|tr|h\d))\b[^<>]{0,200}>|\[(?:\*|/?tr|hr)\]", re.I)
_CELL_END = re.compile(r"</t[dh]>\s{0,20}|\[/t[dh]\]\s{0,20}", re.I)
_SPACING = re.compile(r"<t[dh]\b[^<>]{0,200}>|\[t[dh]\]|/uni00A0|\(cid:\d{1,5}\)", re.I)
_STYLING = re.compile(
    r"\[img\][^\[\]]{0,500}\[/img\]"
    r"|\[/?(?:[bius]|size|colou?r|font|url|center|left|right|quote|spoiler|code|list|table|indent"
    r"|h\d)(?:=[^\[\]]{0,200})?\]"
    r"|</?(?:[bius]|em|strong|span|font|a|ul|table|tbody|thead)\b[^<>]{0,200}>"
    r"|\[(?P<link>[^\[\]]{1,100})\]\(http[^()]{0,300}\)",
    re.I,
)
_RULER = re.compile(r"[-=:~ ]*")
_HYPHENATION = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
# A dash before a lone label is the value of an absent ability, in a PDF's columns.
_LIST_MARK = re.compile(
    rf"^[ \t]{{0,20}}(?:[-*+] {{1,4}}(?!{LABEL}\s*$)(?=.{{0,12}}[a-z])|\d{{1,2}}\. (?=\*\*))",
    re.I | re.M,
)
_BOLD_LINE = re.compile(r"^(?=\*\*[^*\n:]{1,80}\*\*(?: ?\(.{1,12}\))? *$)", re.M)
_COST = re.compile(r" ?\(\d{1,4} ?(?:pp|pts?|points?)\)", re.I)
_RANK_IN_BRACKETS = re.compile(r"\((?:ranks?:?\s(\d{1,4})|(\d{1,4}) ranks?)(?:\)|([,;])\s)", re.I)


class Cleaned(NamedTuple):
    """The text, what was found on its pages besides, and its lines before they were tidied."""

    text: str
    furniture: list[str]
    rows: list[str]
    headings: frozenset[str]


def cleaned(text: str) -> Cleaned:
    """Line ends are kept, since they may part two entries, but empty lines are dropped."""
    printed = _without_markup(text).splitlines()
    rows = [*filter(None, (row.lstrip("#> ").strip() for row in printed))]
    if len(rows) > LINE_LIMIT:
        raise KnockbackError(
            f"This text has more than the limit of {LINE_LIMIT:,} lines. Import it in parts."
        )
    unbroken, intruders = without_intruders(rows)
    lines = (" ".join(line.replace("|", " ").split()) for line in without_tables(unbroken))
    kept, furniture = without_furniture([line for line in lines if line and not _is_ruler(line)])
    text = _HYPHENATION.sub("", "\n".join(kept))
    text = _RANK_IN_BRACKETS.sub(lambda rank: (rank[1] or rank[2]) + " (" * bool(rank[3]), text)
    headings = (
        _COST.sub("", " ".join(row.lstrip("#").split())) for row in printed if row[:1] == "#"
    )
    return Cleaned(_COST.sub("", text), [*intruders, *furniture], rows, frozenset(headings))


def _without_markup(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _SPACING.sub(" ", _BREAKING_TAG.sub("\n", _CELL_END.sub("\t", text)))
    text = _BOLD_LINE.sub("#", _STYLING.sub(lambda tag: tag["link"] or "", text))
    return _LIST_MARK.sub("\N{BULLET} ", text).translate(_PLAIN)


def _is_ruler(line: str) -> bool:
    """A lone dash is no ruler: it is the value of an absent ability."""
    return len(line) > 3 and bool(_RULER.fullmatch(line))
