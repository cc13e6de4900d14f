"""Stat blocks in the sentence form of the SIEGE engine.

Dock thugs x3 (These 2nd level humans' vital stats are HP 9, AC 12. Their primary
attributes are physical. They attack with cudgels for 1d6 damage.)
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from typing import Any

from msgspec.structs import replace

from knockback._engine.dice import parse_dice
from knockback._engine.found import Found, read_each
from knockback._engine.ledger import Ledger
from knockback._errors import KnockbackError
from knockback._games.victorious.importers.attacks import attacks_in
from knockback._games.victorious.importers.attributes import modifier_of, read_primes
from knockback._games.victorious.importers.entries import (
    ARMOR_CLASS,
    HIT_DICE,
    HIT_POINTS,
    IS,
    Entry,
    entries_in,
    has_vitals,
)
from knockback._games.victorious.importers.leftovers import keep_unread
from knockback._games.victorious.request import Character
from knockback._schema.checking import checked

BLOCK_LIMIT = 2_000
GROUP_LIMIT = 100

_MORE_THAN_A_SHEET_HOLDS = 101
_GLANCE = 200_000
_LONGEST_LIKELY_NAME = 6
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"

_pattern = partial(re.compile, flags=re.IGNORECASE)
_SIEGE_WORDS = _pattern(r"vital\s+stat|\bprim(?:ary|e)\s+attributes?|\bprimes\b|\bPA\b|\bBtH\b")
_OTHER_GAMES = _pattern(r"\b(?:CR|challenge)\b|THAC0|saving\s+throws|\bFort\b")
_POINTS = r"(?:[0-9]{1,2},[0-9]{2}0|-?[0-9]{1,5})"
_NOT_POINTS = rf"(?![0-9]| ?d[0-9]| ?(?:{ARMOR_CLASS}|{HIT_DICE})(?!{IS}[0-9])|st|nd|rd|th)"
_HP = _pattern(
    rf"\b{HIT_POINTS}{IS}(?:[0-9]+d[0-9]+(?:[+-][0-9]+)? ?\()?"
    rf"({_POINTS}{_NOT_POINTS}(?:(?:, ?|,? and |,? & ){_POINTS}{_NOT_POINTS})*)(?: ?/ ?([0-9]+))?"
)
_HP_AFTER = _pattern(rf"(?<![\w+])(?<!AC )([0-9]{{1,5}}) ?{HIT_POINTS}\b(?! of)()")
_AC = _pattern(rf"\b{ARMOR_CLASS}{IS}(-?[0-9]+)")
_AC_AFTER = _pattern(rf"\b([0-9]+) ?{ARMOR_CLASS}\b")
_LEVELS = [
    _pattern(
        rf"\b(?:([0-9]{{1,3}}) ?(?:st|nd|rd|th)|({_ORDINALS}))[ -]?(?:level|lvl)\b"
        rf"(?! spell)|\b(?<!challenge )(?:level|lvl|lv)\.?{IS}([0-9]{{1,3}})(?![0-9]|st|nd|rd|th)"
    ),
    _pattern(rf"\b{HIT_DICE}{IS}([0-9]{{1,3}})|(?<![\w+])([0-9]{{1,3}})(?:d[0-9]+)? ?{HIT_DICE}\b"),
]
_PRIMES = _pattern(
    r"\b(?:prim(?:ary|e) (?:attributes?|abilities|stats?)|primes?|PA|saves?)\b"
    r"(?: ?[:=]| is| are| as)?"
)
_PRIMES_AFTER = _pattern(r"\b(physical|mental) (?:primes?|saves|primary attributes)")
_BASE_TO_HIT = _pattern(rf"\b(?:BtH|(?:base|bonus) to hit|attack bonus){IS}([+-]?[0-9]{{1,2}})\b")
_ATTRIBUTES = {"con": "Constitution", "dex": "Dexterity"}
_SCORES = {
    short: _pattern(
        rf"\b(?:{short}|{name})\b\.?{IS}\(?"
        rf"(?:([0-9]{{1,2}})\b(\*)?)? ?\(?([+-][0-9]{{1,2}}\b|(?<=\()0)?"
    )
    for short, name in _ATTRIBUTES.items()
}
_FEET = r"([1-9][0-9]{0,3})(?![0-9]| ?d[0-9]| ?(?:mph|miles|times))(?: ?(?:f(?:ee|oo)?t\b|')\.?)?"
_PACE = _pattern(
    rf"\b(?:mv|move(?:s|ment)?|speed|runs?|walks?|fl(?:y|ies|ight|ying))(?: rate| speed)?"
    rf"(?: at| up to)?(?: a (?:rate|speed))?{IS}\(?{_FEET}|\b{_FEET} ?\(?(?:fly(?:ing)?|flight)\b"
)
_FLIES = _pattern(
    r"(?<!not )(?<!n't )(?<!unable to )(?<!no )(?<!lets )(?<!let )"
    r"\b(?:fl(?:y|ies|ight)\b(?! into| of)|flying\b(?! (?!speed|at|\d)\w))"
)
_READ = (_HP, _HP_AFTER, _AC, _AC_AFTER, *_LEVELS, _PRIMES, _BASE_TO_HIT, _PACE, _FLIES)


def looks_like_stat_block(text: str) -> bool:
    """Hit points and armor class, in a text that shows no sign of another game that has them."""
    text = text[:_GLANCE].replace("*", "")
    return has_vitals(text) and bool(_SIEGE_WORDS.search(text) or not _OTHER_GAMES.search(text))


def read_stat_blocks(text: str) -> Found:
    """Every character in the text. A block that cannot be read is named and left out."""
    entries = list(islice(entries_in(text), BLOCK_LIMIT + 1))
    if len(entries) > BLOCK_LIMIT:
        raise KnockbackError(
            f"This text has more than the limit of {BLOCK_LIMIT:,} stat blocks. Import it in parts."
        )
    if not entries:
        raise KnockbackError(
            "No Victorious stat block could be read. Write one like: Thug (2nd level, HP 9, AC 12)."
        )
    return read_each(entries, _read_entry).noting(
        "Acrobatics, damage reduction and Invulnerability to Knockback are not read from a stat "
        "block. Add those that a character has."
    )


def _read_entry(entry: Entry) -> Found:
    ledger, body = Ledger(entry.name), entry.body
    ledger.source = [entry.head, body]
    try:
        sheets = _sheets(ledger, entry)
    except KnockbackError as error:
        raise ledger.refusal(error.message) from None
    keep_unread(ledger, body, _READ, (attack.name or "" for attack in sheets[0].attacks))
    if (count := max(entry.members, len(sheets))) > 1:
        numbered = enumerate(islice(cycle(sheets), count), start=1)
        sheets = [replace(sheet, name=f"{ledger.name} {number}") for number, sheet in numbered]
    return ledger.found(*sheets)


def _sheets(ledger: Ledger, entry: Entry) -> list[Character]:
    """One for each total of hit points."""
    if not 0 < entry.members <= GROUP_LIMIT:
        raise KnockbackError(f"a group has 1 to {GROUP_LIMIT} members, not {entry.members:,}.")
    body = entry.body
    values = _level(entry) | _primes(body) | _movement(body)
    values |= {"name": ledger.name, "attacks": _attacks(ledger, body, values.get("level", 1))}
    if armor := _AC.search(body) or _AC_AFTER.search(body):
        values["ac"] = int(armor[1][:9])
    else:
        ledger.ask("ac", "Armor class could not be read. What is it?", body)
    for short, attribute in _ATTRIBUTES.items():
        values = _attribute(short, body) | values
        if f"{short}_mod" not in values:
            ledger.routine_note(f"no {attribute} modifier is given, so it is taken as 0.")
    hit_points, full = _hit_points(body)
    if doubts := [*_doubts_about(entry), *_missing(values, hit_points)]:
        ledger.note(f"{'; '.join(doubts)}.")
    if len(hit_points) not in (1, entry.members):
        ledger.note(f"{len(hit_points)} hit point totals are given for a group of {entry.members}.")
    return [checked(values | {"hp": hp, "max_hp": full}, Character) for hp in hit_points]


def _doubts_about(entry: Entry) -> Iterator[str]:
    if not entry.name or len(entry.name.split()) > _LONGEST_LIKELY_NAME:
        yield "check the name, which was not plain to see"
    if len({int(found[:9]) for found in _AC.findall(entry.body)}) > 1:
        yield "of several armor classes, the first was taken"
    if len(_HP.findall(entry.body)) > 1:
        yield "hit points are given twice, so this may be two characters, of which one was read"


def _missing(values: dict[str, Any], hit_points: list[int | None]) -> Iterator[str]:
    if "level" not in values:
        yield "no level is given, so it is taken as 1"
    if hit_points == [None]:
        yield "no total of hit points is given, so they are not tracked"
    if "con_prime" not in values:
        yield "no primes are given, so Constitution and Dexterity are taken not to be"
    if not values["attacks"]:
        yield "no attack with its damage is given"


def _level(entry: Entry) -> dict[str, Any]:
    """Hit dice stand for a creature's level."""
    for pattern in _LEVELS:
        if match := pattern.search(f"{entry.head}. {entry.body}"):
            word = next(filter(None, match.groups())).lower()
            return {
                "level": int(word) if word.isdecimal() else _ORDINALS.split("|").index(word) + 1
            }
    return {}


def _hit_points(body: str) -> tuple[list[int | None], int | None]:
    """A total for each member of a group, or one for all; and the full total, if these are less."""
    if not (match := _HP.search(body) or _HP_AFTER.search(body)):
        return [None], None
    totals = [int(total.replace(",", "")) for total in re.findall(_POINTS, match[1])]
    return [*totals[:GROUP_LIMIT]], int(match[2][:9]) if match[2] else None


def _movement(body: str) -> dict[str, Any]:
    """The best pace, on foot or in the air."""
    paces = [int(ahead or behind) for ahead, behind in _PACE.findall(body)]
    return {"can_fly": bool(_FLIES.search(body))} | ({"move_ft": max(paces)} if paces else {})


def _primes(body: str) -> dict[str, Any]:
    lists = [read_primes(body, label.end()) for label in _PRIMES.finditer(body)]
    return next(filter(None, [*lists, *map(read_primes, _PRIMES_AFTER.findall(body))]), {})


def _attribute(short: str, body: str) -> dict[str, Any]:
    """A stated modifier wins over the score's. A star marks a prime."""
    for score, star, modifier in _SCORES[short].findall(body):
        if score or modifier:
            values = {f"{short}_mod": int(modifier) if modifier else modifier_of(int(score))}
            return values | ({f"{short}_prime": True} if star else {})
    return {}


def _attacks(ledger: Ledger, body: str, level: int) -> list[dict[str, Any]]:
    base = _BASE_TO_HIT.search(body)
    attacks = [*islice(attacks_in(_BASE_TO_HIT.sub("", body)), _MORE_THAN_A_SHEET_HOLDS)]
    for attack in attacks:
        parse_dice(attack["damage"])
        if attack["bonus"] is None:
            attack["bonus"] = int(base[1]) if base else level
            ledger.routine_note("an attack with no bonus has the block's BtH, or else its level.")
    return attacks
