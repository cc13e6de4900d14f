"""The powers in a block's text: one by one, or by the name of the attack that uses one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from knockback._games.mm3.importers.afflictions import CONDITION
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import (
    ATTACK_DETAIL,
    EFFECT,
    RANKED_EFFECT,
    SENTENCE,
    STRENGTH_BASED,
    is_someone_elses,
    phrase,
)

_MODIFIER = (
    r"(?:extras?|flaws?|feats?|limited|quirk|alternate resistance|increased range|linked|resisted"
    r"|overcome|degree|custom|area)\b"
)
_ENTRY_END = re.compile(
    rf"\N{{BULLET}}|\.\s|\n(?=[.\"]|(?!{_MODIFIER})[^\n:,()\d]{{1,60}}:)|;(?=\s[^;:,()\d]{{1,60}}\()",
    re.IGNORECASE,
)
_ALTERNATE_MARK = phrase(r"^(?:dynamic )?(?:d?ae|alt|alternate effect) ?: ?")
_ALTERNATE = phrase(rf"{_ALTERNATE_MARK.pattern}|\((?:dynamic )?alternate[;)]")
_ARRAY = phrase(r"\barray\b")
# A book prints an array's other slots as bullets that cost a point or two, whatever their rank.
_SLOT_COST = phrase(r"\N{BULLET} ?[12] points?\b")
_BULLET_LINE = "\n\N{BULLET}"
_SHORTEST_DESCRIPTION = 20
_LONGEST_DESCRIPTION = 500
_MOST_MENTIONS = 50
_MOST_REREADINGS = 3
# Not the subject of an advantage, as in "Improved Critical 2: Laser: Damage 9".
_LABEL_START = re.compile(r"(?<!\d: )(?<!critical: )\b")
_LABEL_END = re.compile(r's?(?:"|(?: ?\([^()\d]{1,40}\))? ?:| - |(?= ?\()) ?')
_LINKED = phrase(r"\blinked\b")
_LIST_BREAK = re.compile(r"[,;\n]")
_LABEL = re.compile(
    rf'(?!{_MODIFIER})(?:"[^"]{{1,60}}"|[^:,;()\d]{{1,60}}?(?= ?(?:\([^()\d]{{1,40}}\))? ?:| - )'
    rf"|[^:,;()\d]{{1,60}}?(?= ?\([^()]{{0,60}}\b{EFFECT}\s\+?\d))",
    re.IGNORECASE,
)
_A_POWER = phrase(rf"\b{EFFECT}(?: \w{{1,9}})? \+?\d|\bimmunity\b|\benhanced\b")
_GOES_ON = phrase(rf"[\d(+-]|{_MODIFIER}|impervious|{CONDITION.pattern}|{ATTACK_DETAIL}(?! attack)")
_LINE_IS_WHOLE = phrase(r"(?:[\d)]|\bpoints?)$")
_RUNS_ON = phrase(
    rf"\b(?:{ATTACK_DETAIL}|{EFFECT}|accurate|affects|all-out|defensive|extreme|impervious|improved"
    r"|power|prone|reaction|safe|to|wall|withstand)-?$"
)
_SAYS_NOTHING = phrase(r"(?:[\W\d]|points?|pts?|pp|none)*+$")
_TRIM = " \n,;.-"


class Traits:
    """The text of a block's powers, equipment, advantages and skills."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._searchable = _searchable(text)
        self._effects: dict[str, tuple[str, tuple[Power, ...]]] = {}
        # Real descriptions hardly overlap, so this bounds only the cost of a senseless text.
        self._left_to_read = _MOST_REREADINGS * len(text)
        self.of_others: list[str] = []  # a vehicle's or a companion's
        self._by_start = dict(self._powers())
        self._starts = [*self._by_start]
        self.powers = [*dict.fromkeys(self._by_start.values())]

    def _powers(self) -> Iterator[tuple[int, Power]]:
        """An alternate effect is off while its array's first power is on."""
        array = _ARRAY.search(self._text)
        for start, end in _entry_spans(self._text):
            entry = self._text[start:end]
            if is_someone_elses(entry.strip()):
                self.of_others.append(entry.strip(_TRIM))
                continue
            is_off = bool(array and array.end() <= start and self._is_cheap_bullet(start, end))
            for first, last in pairwise([*_item_starts(entry), len(entry)]):
                item = " ".join(entry[first:last].split()).strip(_TRIM)
                is_off |= bool(_ALTERNATE.search(item))
                if not _SAYS_NOTHING.match(item):
                    effect = _ALTERNATE_MARK.sub("", item)
                    label = named[0] if (named := _LABEL.match(effect)) else ""
                    # One that runs over a line's end may have taken in the trait before it.
                    label = label if label in entry else ""
                    yield start + first, Power(effect, None, not is_off, label, item)

    def effect_named(self, name: str) -> tuple[str, tuple[Power, ...]]:
        """What follows `Name:`, `"Name"` or `Name (` as an attack's effect, and its power."""
        if name not in self._effects:
            self._effects[name] = self._find_effect(name)
        return self._effects[name]

    def _find_effect(self, name: str) -> tuple[str, tuple[Power, ...]]:
        for start in self._label_ends(name):
            if self._left_to_read <= 0:
                break
            effect = _description(self._text[start : start + _LONGEST_DESCRIPTION])
            self._left_to_read -= max(len(effect), _SHORTEST_DESCRIPTION)
            if RANKED_EFFECT.search(effect) or STRENGTH_BASED.search(effect):
                after = bisect_right(self._starts, start)
                return effect, tuple(self._by_start[at] for at in self._starts[after - 1 : after])
        return "", ()

    def _is_cheap_bullet(self, start: int, end: int) -> bool:
        return self._text.endswith(_BULLET_LINE, 0, start) and bool(
            _SLOT_COST.match(self._text, end)
        )

    def _label_ends(self, name: str) -> Iterator[int]:
        """A plain search, since a pattern for each name is far slower."""
        words, text = _searchable(name).removesuffix("s"), self._searchable
        start = -1
        for _ in range(_MOST_MENTIONS):
            if (start := text.find(words, start + 1)) < 0:
                return
            if _LABEL_START.match(text, start) and (
                label := _LABEL_END.match(text, start + len(words))
            ):
                yield label.end()


def _searchable(text: str) -> str:
    """In lower case and on one line, at the same length. Only one letter grows when lowered."""
    return text.replace("\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}", "i").replace("\n", " ").lower()


def _entry_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _ENTRY_END.finditer(masked(text)):
        yield start, end.start()
        start = end.end()
    yield start, len(text)


def _item_starts(entry: str) -> Iterator[int]:
    """Commas and line ends part a list of advantages, but also one power's modifiers."""
    yield (start := 0)
    outside = masked(entry)
    for mark in _LIST_BREAK.finditer(outside):
        item = entry[start : min(mark.start(), start + _LONGEST_DESCRIPTION)].strip(_TRIM)
        ahead = entry[mark.end() : mark.end() + _LONGEST_DESCRIPTION]
        wraps = mark[0] == "\n" and not _LINE_IS_WHOLE.search(item)
        if wraps and (_RUNS_ON.search(item) or "," in outside or _LABEL.match(item)):
            continue
        following = _LIST_BREAK.split(ahead.strip().replace("\n", " ", 1), maxsplit=1)[0]
        if item and _starts_an_item(item, mark[0], following):
            yield (start := mark.end())


def _starts_an_item(item: str, mark: str, following: str) -> bool:
    if _LINKED.match(following) or SENTENCE.search(item):
        return False
    if _A_POWER.search(following.partition("(")[0]) and not _LABEL.match(following):
        return mark != "," or not _LABEL.match(item)
    if _LABEL.match(following):
        return True
    label = _LABEL.match(item)
    is_closed = label and item.endswith(")") and ":" not in item.partition("(")[0]
    may_end = mark == "\n" or is_closed
    goes_on = (label or _A_POWER.search(item)) and (_GOES_ON.match(following) or not may_end)
    return not goes_on and following[:1] not in "(0123456789"


def _description(text: str) -> str:
    """The start of `text`, as far as it is about one attack and what is linked to it."""
    outside = masked(text)
    if text.startswith("(") and ")" in outside:
        return text[1 : outside.index(")")]
    entry = text[: next(_entry_spans(text))[1]].strip()
    effects = [effect.start() for effect in RANKED_EFFECT.finditer(entry)]
    for first, second in pairwise(effects):
        breaks = [mark.start() for mark in _LIST_BREAK.finditer(outside, first, second)]
        if breaks and not _LINKED.search(entry, first, second):
            return entry[: breaks[-1]]
    return entry
