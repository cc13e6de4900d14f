"""The attack lines of a block, such as `Claws +8 (Close, Damage 6, Crit. 19-20)`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from knockback._games.mm3.importers.attacks import ATTACK_LIMIT, Listing
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.pasted.traits import Traits
from knockback._games.mm3.importers.wording import (
    DAMAGE,
    OTHER_EFFECT,
    RANKED_DAMAGE,
    phrase,
    split_label,
)

_RANGE = r"(?:close|melee|ranged?|perception)"
# What ends an attack's name: its bonus or, if it needs no attack check, the start of its effect.
_NAME_END = phrase(
    r"(?<![\w+/-])(?<!damage )(?<!damage: )(?P<bonus>[+-]\d{1,4})(?:/[+-]\d{1,4})?(?![\d-])"
    r"|(?=\(_{1,300}\)(?![ ,:]{0,2}[+-]\d))"
    r"|(?::|(?<= )-{1,3}(?=[ ,]))(?![^\n]{0,200}? [+-]\d)(?! ?[+-]\d)"
    rf"|(?P<bare>)(?=\x20(?:{_RANGE},|(?:{_RANGE} )?(?:burst|cloud|cone|cylinder|line) area))"
)
_SHOWS_EFFECT = phrase(
    rf"(?:\([^)]{{0,80}}?|[^\n)]{{0,80}}?(?:(?:area|{_RANGE}),?\n)?)"
    rf"\b(?:{DAMAGE}|{OTHER_EFFECT}|dc) ?[+\d]"
)
_DETAIL = phrase(
    rf"(?:{_RANGE}|(?:\w+ )?area|crit(?:ical)?\.?|dc|attack|to hit|reach \d+)$|resisted by"
    rf"|(?:{_RANGE} )?(?:\w+ ){{0,3}}(?:damage|{OTHER_EFFECT}) -?\d+$"
)
_INITIATIVE = phrase(r"init(?:iative)?\b")
_COLUMN_HEADINGS = re.compile(
    r"^(?:attack|name|weapon)s?"
    r"(?: (?:name|attack|bonus|to hit|range|effect|damage|rank|dc|crit|critical|notes)){2,8}\n",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_NAME = 120
_ATTACK_END = phrase(
    r"^\+\d{1,4}|(?:^|\))[,;]|\)\.?(?= [a-z])|\d(?=\n[^\d])"
    r"|(?:\bdamage -?\d{1,4}|\d-20)[,;]?(?= [a-z][^\n]*$)"
)
_UNFINISHED = phrase(rf"[,;]|\b(?:{_RANGE}|{OTHER_EFFECT})\n")
_RANGE_LINE = phrase(rf"\n(?={_RANGE}\b)")

_RANK_FIRST = phrase(rf"(?<![\w-])\+?(-?\d{{1,4}})\x20(?:[a-z-]{{1,20}} ){{0,3}}?{DAMAGE}\b")
_DC = phrase(r"\bdc:? ?(?:[a-z/]{1,20} )?(\d{1,4})\b")
_CRITICAL = phrase(r"\b(1\d) ?- ?20\b")
_STATED_RANGE = phrase(rf"\b{_RANGE}\b")
_AREA = phrase(r"area\b")


class _Line(NamedTuple):
    name: str
    bonus: int | None
    details: str


def listings_in(offense: str, traits: Traits) -> list[Listing]:
    """The attacks in `offense`, each with the power of its name from `traits`."""
    offense = _COLUMN_HEADINGS.sub("", offense)
    lines = (line for line in _lines(offense) if not _INITIATIVE.match(line.name))
    return [_listing(line, traits) for line in _unshuffled(list(islice(lines, ATTACK_LIMIT + 1)))]


def possible_attacks(offense: str) -> Iterator[re.Match[str]]:
    """The places that may end an attack's name. They are cheap to find, and dear to read."""
    return _NAME_END.finditer(masked(offense))


def _lines(text: str) -> Iterator[_Line]:
    outside = masked(text)
    name, bonus, details_start = "", None, 0
    for mark in _NAME_END.finditer(outside):
        if not mark["bonus"] and not _SHOWS_EFFECT.match(text, mark.end()):
            continue
        start, end = _name_span(outside, details_start, mark.start())
        candidate = " ".join(text[start:end].split()).strip(" -.\N{BULLET}")
        if not any(map(str.isalpha, candidate)):
            continue
        if not mark["bonus"] and not _starts_attack(text, start, candidate, mark):
            continue
        if name:
            yield _Line(name, bonus, text[details_start:start].strip(" ,;\n"))
        name, bonus = candidate, int(mark["bonus"]) if mark["bonus"] else None
        details_start = mark.end()
    if name:
        yield _Line(name, bonus, text[details_start:].strip(" ,;\n"))


def _starts_attack(text: str, start: int, name: str, mark: re.Match[str]) -> bool:
    """Whether words with no bonus after them name an attack, or only add to the one before."""
    if mark["bare"] is not None and start and "\n" not in text[start - 1 : start + 1]:
        return False
    return not _DETAIL.match(name)


def _name_span(outside: str, floor: int, mark: int) -> tuple[int, int]:
    """Where the name before `mark` lies. It may be wrapped, if the attack before clearly ended."""
    floor = max(floor, mark - _LONGEST_NAME)
    before = outside[floor:mark].rstrip(" ,:-\n")
    start = max((end.end() for end in _ATTACK_END.finditer(before)), default=0)
    if _UNFINISHED.search(before, start):
        start = max(before.rfind(separator) for separator in ",;\n") + 1
    return floor + start, floor + len(before)


def _unshuffled(lines: list[_Line]) -> list[_Line]:
    """A PDF may give a table's column of names first, and its column of effects after the last."""
    effects = _RANGE_LINE.split(lines[-1].details) if lines else []
    if len(effects) != len(lines) or any(line.details for line in lines[:-1]):
        return lines
    return [line._replace(details=effect) for line, effect in zip(lines, effects, strict=True)]


def _listing(line: _Line, traits: Traits) -> Listing:
    label, effect = split_label(line.name)
    rank = _number(RANKED_DAMAGE, line.details)
    stated_range = _STATED_RANGE.search(line.details)
    return Listing(
        name=label,
        # In `Shockwave +10 Area` the number is the area's rank: there is no attack check.
        bonus=None if _AREA.match(line.details) else line.bonus,
        rank=_number(_RANK_FIRST, line.details) if rank is None else rank,
        dc=_number(_DC, line.details),
        critical_from=_number(_CRITICAL, line.details),
        ranged=stated_range[0].lower() not in ("close", "melee") if stated_range else None,
        remarks=line.details,
        power=traits.effect_named(label) or effect,
    )


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    match = pattern.search(text)
    return int(match[1]) if match else None
