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
_LINKS = re.compile(
    r"for|do(?:es|ing)?|(?:deal|inflict)(?:s|ing)?|causing|damage|dmg|that|which|each|to|hit|at|bth"
    r"|attacks?|an|additional|extra|another|[,:]",
    re.I,
)
_NO_PART_OF_A_NAME = re.compile(
    r"[.,;:)]|\d+|an?|the|with|by|and|or|their|his|her|its?|s?he|they|one|two|three|four|either"
    r"|carr(?:y|ies)|wields?|uses?|has|have|is|are|attacks?|armed|can|may|also",
    re.I,
)
_SUBJECT = re.compile(r"\b(?:it|s?he|they)(?= )", re.I)
# When, how often, how far or at whom: what may stand between an attack's name and its damage.
_CIRCUMSTANCE = re.compile(
    r" (?:once|twice|thrice|every|each|per|\w+ times|(?:up|out) to|within|at (?:an?|will|range|\d+)"
    r"|in an?|into|against|upon|on|when|while|if|from)\b"
    r"(?:(?! (?:with|and|or|its|his|her|their) )[^.;:,])*+(?:, \w+ ?)?$",
    re.I,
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
    clause = re.sub(r"\([^()]*+\)?[\s,]*$", "", clause)
    named = _last_words(_CIRCUMSTANCE.sub("", _SUBJECT.split(clause)[-1])) or _last_words(clause)
    return named[:1].upper() + named[1:] or "Attack"


def _last_words(clause: str) -> str:
    words = _WORD.findall(clause)
    while words and _LINKS.fullmatch(words[-1]):
        words.pop()
    name = takewhile(lambda word: not _NO_PART_OF_A_NAME.fullmatch(word), words[::-1][:_NAME_WORDS])
    return " ".join([*name][::-1])[:60]
