"""The powers in a block's text: one by one, or by the name of the attack that uses one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import (
    RANKED_EFFECT,
    STRENGTH_BASED,
    is_someone_elses,
    phrase,
)

_MODIFIER = (
    r"(?:extras?|flaws?|feats?|limited|quirk|alternate resistance|increased range|linked|resisted"
    r"|overcome|degree)\b"
)
_ENTRY_END = re.compile(
    rf"\N{{BULLET}}|\.\s|\n(?=[.\"]|(?!{_MODIFIER})[^\n:,()\d]{{1,60}}:)|;(?=\s[^;:,()\d]{{1,60}}\()",
    re.IGNORECASE,
)
_ALTERNATE = phrase(
    r"^[ .]{0,9}(?:dynamic )?(?:d?ae|alt|alternate effect) ?:|\((?:dynamic )?alternate[;)]"
)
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
_LABEL_END = re.compile(r's?(?:"| ?:| - |(?= ?\()) ?')
_LINKED = phrase(r"\blinked\b")
_LIST_BREAK = re.compile(r"[,;\n]")


class Traits:
    """The text of a block's powers, equipment, advantages and skills."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._searchable = _searchable(text)
        self._effects: dict[str, str] = {}
        # Real descriptions hardly overlap, so this bounds only the cost of a senseless text.
        self._left_to_read = _MOST_REREADINGS * len(text)

    def powers(self) -> list[Power]:
        """Each entry once. An alternate effect is off while its array's first power is on."""
        array = _ARRAY.search(self._text)
        powers: dict[Power, None] = {}
        for start, end in _entry_spans(self._text):
            entry = self._text[start:end].strip()
            if entry and not is_someone_elses(entry):
                is_slot = array and array.end() <= start and self._is_cheap_bullet(start, end)
                powers[Power(entry, active=not (is_slot or _ALTERNATE.search(entry)))] = None
        return list(powers)

    def effect_named(self, name: str) -> str:
        """What follows `Name:`, `"Name"` or `Name (` as an attack's effect, or nothing."""
        if name not in self._effects:
            self._effects[name] = self._find_effect(name)
        return self._effects[name]

    def _find_effect(self, name: str) -> str:
        for start in self._label_ends(name):
            if self._left_to_read <= 0:
                break
            effect = _description(self._text[start : start + _LONGEST_DESCRIPTION])
            self._left_to_read -= max(len(effect), _SHORTEST_DESCRIPTION)
            if RANKED_EFFECT.search(effect) or STRENGTH_BASED.search(effect):
                return effect
        return ""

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
