"""The attacks in a stat block's prose: `with a cane for 1d4+1`, `revolver (+4, 1d10)`."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from knockback._games.victorious.importers.damage import DICE, RANGE, as_notation

_CLAUSE_LIMIT = 120
_NAME_WORDS = 4

_AMOUNT = re.compile(
    rf"(?<![\w+-])(?:{DICE}|{RANGE}|[0-9]{{1,3}}(?= (?:points? (?:of )?)?(?:damage|dmg)\b))\b", re.I
)
_IS_DAMAGE = re.compile(r" ?(?:(?:hit )?points? |hp )?(?:of )?(?:[a-z]+ )?(?:damage|dmg)\b", re.I)
_IS_NO_DAMAGE = re.compile(
    r" ?(?:rounds?|turns?|minutes?|hours?|days?|f(?:ee)?t|[cspg]p|gold|silver|coins?|pounds?"
    r"|shillings?|times|hp|hit points|hd)\b",
    re.I,
)
_CUE = re.compile(
    r"(?:\b(?:for|doing|does|do|dealing|deals?|inflicting|inflicts?|causing|damage|dmg)\b:?"
    r"|\([^()]*+)\s*$",
    re.I,
)
_OF_HIT_DICE = re.compile(r"\b(?:HD|HP|hit dice|hit points|level|lvl)[\s:(0-9]*$", re.I)
_BONUS = re.compile(r"(?<![\w)])([+-][0-9]{1,2})(?=\s*(?:to hit|[,;/()]|for\b|$))", re.I)
_BONUS_AFTER = re.compile(r"[^.;()]{0,20}?[,/] ?([+-][0-9]{1,2})(?: to hit|\))", re.I)
_WORD = re.compile(r"[^\W\d][\w'-]*|[.,;:)]|[0-9]+")
_LINKS = frozenset(
    [
        "for",
        "doing",
        "does",
        "do",
        "dealing",
        "deal",
        "deals",
        "inflicting",
        "inflict",
        "inflicts",
        "causing",
        "damage",
        "dmg",
        "that",
        "which",
        "each",
        "to",
        "hit",
        "at",
        "bth",
        "attack",
        "attacks",
    ]
)
_NO_PART_OF_A_NAME = frozenset(
    [
        ".",
        ",",
        ";",
        ":",
        ")",
        "a",
        "an",
        "the",
        "with",
        "by",
        "and",
        "or",
        "their",
        "his",
        "her",
        "its",
        "he",
        "she",
        "it",
        "they",
        "one",
        "two",
        "three",
        "four",
        "either",
        "carry",
        "carries",
        "wield",
        "wields",
        "use",
        "uses",
        "has",
        "have",
        "is",
        "are",
        "attack",
        "attacks",
        "armed",
    ]
)


def attacks_in(body: str) -> Iterator[dict[str, Any]]:
    """Each amount that is spoken of as damage, under the words that lead up to it."""
    start = 0
    for amount in _AMOUNT.finditer(body):
        clause = body[max(start, amount.start() - _CLAUSE_LIMIT) : amount.start()]
        start = amount.end()
        if _OF_HIT_DICE.search(clause) or not _is_damage(clause, body, start):
            continue
        clause = clause.rpartition(". ")[2]
        before = [*_BONUS.finditer(clause)][-1:]
        own = [each for each in before if not re.search(r"[.;)]|\band\b", clause[each.end() :])]
        bonus = own[0] if own else _BONUS_AFTER.match(body, start)
        yield {
            "name": _name_in(clause[: own[0].start()] if own else clause),
            "bonus": int(bonus[1]) if bonus else None,
            "damage": as_notation(amount[0]),
        }


def _is_damage(clause: str, body: str, end: int) -> bool:
    if _IS_DAMAGE.match(body, end):
        return True
    return bool(_CUE.search(clause)) and not _IS_NO_DAMAGE.match(body, end)


def _name_in(clause: str) -> str:
    words = _WORD.findall(re.sub(r"\([^()]*+\)?[\s,]*$", "", clause))
    while words and (words[-1].lower() in _LINKS or words[-1] in ",:"):
        words.pop()
    name = [*takewhile(_can_name, reversed(words[-_NAME_WORDS:]))]
    spoken = " ".join(reversed(name))[:60]
    return spoken[:1].upper() + spoken[1:] or "Attack"


def _can_name(word: str) -> bool:
    return word.lower() not in _NO_PART_OF_A_NAME and not word.isdecimal()
