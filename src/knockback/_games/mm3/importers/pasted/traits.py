"""The powers in a block's text: one by one, or by the name of the attack that uses one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.afflictions import CONDITION
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import ATTACK_DETAIL, EFFECT, phrase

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
_LONGEST_DESCRIPTION = 500
_NEXT_LABEL = re.compile(rf"[,;] (?!{_MODIFIER})[^:,;()\d]{{1,60}}:", re.IGNORECASE)
_LABEL_END = re.compile(r's?(?:"|(?: ?\([^()\d]{1,40}\))? ?:| - |(?= ?\()) ?', re.I)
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


def powers_in(text: str) -> tuple[list[Power], list[str]]:
    """The character's own powers, and the entries that are a vehicle's or a companion's."""
    array = _ARRAY.search(text)
    powers, of_others = [], []
    for start, end in _entry_spans(text):
        entry = text[start:end]
        if wording.is_someone_elses(entry.strip()):
            of_others.append(entry.strip(_TRIM))
            continue
        # An alternate effect is off while its array's first power is on.
        is_slot = array and array.end() <= start and text.endswith(_BULLET_LINE, 0, start)
        is_off = bool(is_slot and _SLOT_COST.match(text, end))
        for first, last in pairwise([*_item_starts(entry), len(entry)]):
            item = " ".join(entry[first:last].split()).strip(_TRIM)
            is_off |= bool(_ALTERNATE.search(item))
            if not _SAYS_NOTHING.match(item):
                effect = _ALTERNATE_MARK.sub("", item)
                # A label that runs over a line's end may have taken in the trait before it.
                label = named[0] if (named := _LABEL.match(effect)) and named[0] in entry else ""
                powers.append(Power(effect, None, not is_off, label, item))
    return [*dict.fromkeys(powers)], of_others


def effect_named(name: str, powers: Sequence[Power]) -> tuple[str, tuple[Power, ...]]:
    """What follows `Name:`, `"Name"` or `Name (` as an attack's effect, and its power."""
    words = name.lower().removesuffix("s")
    for before, power in pairwise([Power(""), *powers]):
        text = f"{before.effect[-len(words) :]} {power.effect}"  # its name may have been wrapped
        for found in re.finditer(re.escape(words), text, re.I) if words in text.lower() else ():
            label = _LABEL_END.match(text, found.end())
            if not label or text[: found.start()][-1:].isalnum():
                continue
            effect = text[label.end() :]
            outside = masked(effect)
            effect = effect[1 : outside.find(")")] if effect[:1] == "(" else effect
            effect = effect[: cut.start()] if (cut := _NEXT_LABEL.search(outside)) else effect
            if wording.RANKED_EFFECT.search(effect) or wording.STRENGTH_BASED.search(effect):
                return effect, (power,)
    return "", ()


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
    if _LINKED.match(following) or _LINKED.search(item[-12:]) or wording.SENTENCE.search(item):
        return False
    if _LABEL.match(following):
        return True
    if _A_POWER.search(following.partition("(")[0]):
        is_a_second = wording.RANKED_EFFECT.search(item) and wording.RANKED_EFFECT.search(following)
        return mark != "," or not _LABEL.match(item) or bool(is_a_second)
    label = _LABEL.match(item)
    is_closed = label and item.endswith(")") and ":" not in item.partition("(")[0]
    may_end = mark == "\n" or is_closed
    goes_on = (label or _A_POWER.search(item)) and (_GOES_ON.match(following) or not may_end)
    return not goes_on and following[:1] not in "(0123456789"
