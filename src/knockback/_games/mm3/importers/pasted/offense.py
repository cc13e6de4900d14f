"""The attack lines of a block, such as `Claws +8 (Close, Damage 6, Crit. 19-20)`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.listing import ATTACK_LIMIT, Listing
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.pasted.traits import effect_named
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import DAMAGE, OTHER_EFFECT, number_in, phrase

_RANGE = r"(?:close|melee|ranged?|perception)"
# What ends an attack's name: its bonus or, if it needs no attack check, the start of its effect.
_NAME_END = phrase(
    r"(?<![\w+/-])(?<!damage )(?<!damage: )(?P<bonus>[+-]\d{1,4})(?:/[+-]\d{1,4})?(?![\d-])"
    r"|(?=\(_{1,300}\)(?![ ,:]{0,2}[+-]\d))"
    r"|(?::|(?<= )-{1,3}(?=[ ,]))(?![^\n]{0,200}? [+-]\d)(?! ?[+-]\d)"
    rf"|(?P<bare>)(?=\x20(?:{_RANGE},|(?:{_RANGE} )?(?:burst|cloud|cone|cylinder|line) area))"
)
_SHOWS_EFFECT = phrase(
    rf"(?:\([^)]{{0,80}}?|[^\n)]{{0,80}}?(?:(?:area|{_RANGE}),?\n)?"
    rf"|(?: (?:{_RANGE}|\w{{1,9}} area),?){{1,2}} )"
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
_BRACKETED_RANK = phrase(r"(?<=damage )\((\d{1,4})\)")
_MOST_MARKS_IN_AN_ATTACK = 20
_LONGEST_NAME = 120
_ATTACK_END = phrase(
    r"^\+\d{1,4}|(?:^|\))[,;]|\)\.?(?= [a-z])|\d(?=\n[^\d])"
    r"|(?:\bdamage -?\d{1,4}|\d-20)[,;]?(?= [a-z][^\n]*$)"
)
_UNFINISHED = phrase(
    rf"[,;]|\b(?:{_RANGE}|{OTHER_EFFECT}|toughness|fortitude|fort|will|dodge|multiattack)\n"
    r"|\d\x20.*\n"
)
_RANGE_LINE = phrase(rf"\n(?={_RANGE}\b)")

_RANK_FIRST = phrase(rf"(?<![\w-])\+?(-?\d{{1,4}})\x20(?:[a-z-]{{1,20}} ){{0,3}}?{DAMAGE}\b")
_DC = phrase(r"\bdc:? ?(?:[a-z/]{1,20} )?(\d{1,4})\b")
_CRITICAL = phrase(r"\b(1\d) ?- ?20\b")
_STATED_RANGE = phrase(rf"\b{_RANGE}\b")


class AttackLine(NamedTuple):
    """One attack's text, cut at its bonus."""

    name: str
    bonus: int | None
    details: str


def attack_lines(offense: str) -> tuple[list[AttackLine], str]:
    """The attacks in a block's offense, up to the first past the limit, and the rest of it."""
    offense = _BRACKETED_RANK.sub(r"\1", _COLUMN_HEADINGS.sub("", offense))
    lines = [*_lines(offense)]
    attacks = [line for line in lines if line.name and not _INITIATIVE.match(line.name)]
    others = (line for line in lines if not line.name or _INITIATIVE.match(line.name))
    strays = (f"{_INITIATIVE.sub('', line.name)}\n{line.details}" for line in others)
    return _unshuffled(attacks[: ATTACK_LIMIT + 1]), "\n\N{BULLET}\n".join(strays)


def _lines(text: str) -> Iterator[AttackLine]:
    """The first has no name, and is whatever stands before the attacks."""
    outside = masked(text)
    name, bonus, details_start = "", None, 0
    idle_marks = 0
    for mark in _NAME_END.finditer(outside):
        if (idle_marks := idle_marks + 1) > _MOST_MARKS_IN_AN_ATTACK:
            break
        if not mark["bonus"] and not _SHOWS_EFFECT.match(text, mark.end()):
            continue
        start, end = _name_span(outside, details_start, mark.start())
        candidate = " ".join(text[start:end].split()).strip(" -.\N{BULLET}")
        if not any(map(str.isalpha, candidate)):
            continue
        if not mark["bonus"] and not _starts_attack(text, start, candidate, mark):
            continue
        yield AttackLine(name, bonus, text[details_start:start].strip(" ,;\n"))
        name, bonus = candidate, int(mark["bonus"]) if mark["bonus"] else None
        details_start, idle_marks = mark.end(), 0
    yield AttackLine(name, bonus, text[details_start:].strip(" ,;\n"))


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


def _unshuffled(lines: list[AttackLine]) -> list[AttackLine]:
    """A PDF may give a table's column of names first, and its column of effects after the last."""
    effects = _RANGE_LINE.split(lines[-1].details) if lines else []
    if len(effects) != len(lines) or any(line.details for line in lines[:-1]):
        return lines
    return [line._replace(details=effect) for line, effect in zip(lines, effects, strict=True)]


def listing_of(line: AttackLine, powers: Sequence[Power]) -> Listing:
    """The line's attack, with the power of its name among the `powers`."""
    label, effect = wording.split_label(line.name)
    rank = number_in(wording.RANKED_DAMAGE, line.details)
    stated_range = _STATED_RANGE.search(line.details)
    described, origins = effect_named(label, powers)
    return Listing(
        name=label,
        bonus=line.bonus,
        rank=number_in(_RANK_FIRST, line.details) if rank is None else rank,
        dc=number_in(_DC, line.details),
        critical_from=number_in(_CRITICAL, line.details),
        ranged=stated_range[0].lower() not in ("close", "melee") if stated_range else None,
        remarks=line.details,
        power=described or effect,
        origins=origins,
    )
