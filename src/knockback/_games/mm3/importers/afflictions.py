"""An attack's Affliction: its rank, its conditions by degree, and what resists it."""

import re
from typing import Any, get_args

from knockback._games.mm3.attack_parts import Defense
from knockback._games.mm3.conditions import Condition
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.wording import DEFENSE, defense_called, phrase
from knockback._text.names import folded

_AFFLICTION_DC = 10
_DEGREES = 3
_LONGEST_GAP = 30

# The book's ready-made Afflictions, which sheets give by name alone.
_READY_MADE = {
    "dazzle": "Cumulative; Impaired, Disabled, Unaware",
    "mind control": "Cumulative; Will; Dazed, Compelled, Controlled",
    "sleep": "Fortitude; Fatigued, Exhausted, Asleep",
    "snare": "Cumulative; Dodge; Hindered and Vulnerable, Defenseless and Immobile",
    "suffocation": "Fortitude; Dazed, Stunned, Incapacitated",
}
_USUAL_DEGREE = {
    **dict.fromkeys(("dazed", "entranced", "fatigued", "hindered", "impaired", "vulnerable"), 1),
    **dict.fromkeys(
        ("compelled", "defenseless", "disabled", "exhausted", "immobile", "prone", "stunned"), 2
    ),
    **dict.fromkeys(
        ("asleep", "controlled", "incapacitated", "paralyzed", "transformed", "unaware"), 3
    ),
}
_SPELLINGS: dict[str, str] = {
    **{condition: condition for condition in get_args(Condition) if condition != "airborne"},
    **dict.fromkeys(("immobilised", "immobilized"), "immobile"),
    "blinded": "blind",
    "daze": "dazed",
    "stun": "stunned",
    "defenceless": "defenseless",
    "paralysed": "paralyzed",
}

_NAME = rf"(?:affliction|{'|'.join(_READY_MADE)})"
_AFFLICTION = phrase(rf"\b{_NAME}\b")
_RANKED = phrase(
    rf"\b(?P<name>{_NAME})(?: visuals?)?(?: rank)?:? \+?(?P<rank>\d{{1,4}})\b"
    r"|(?<![\w-])\+(?P<before>\d{1,4})\x20(?:(?:ranged|area|cumulative) ){0,3}affliction"
)
_UNRANKED = phrase(r"\baffliction\b")
_LINKED = phrase(r"\blinked\b")
_CUMULATIVE = phrase(r"\bcumulative\b")
_PROGRESSIVE = phrase(r"\bprogressive\b")
CONDITION = phrase(rf"\b(?:{'|'.join(_SPELLINGS)})\b(?! fighting)")
_ORDINAL = phrase(r"\b(?:(1st|first)|(2nd|second)|(3rd|third))(?: degree)? ?:")
_AND = phrase(r"\band\b|[&+]")
_RESISTED_BY = phrase(rf"\bresisted (?:and overcome )?by:? ({DEFENSE})")
_RESISTANCES = (
    phrase(rf"\balternate resistance\b[^,;]{{0,20}}?\b({DEFENSE})"),
    _RESISTED_BY,
    phrase(r"(?<!overcome by )(?<!overcome by: )\b(fort(?:itude)?|will)\b"),
    phrase(r"\b(dodge)\b(?![^,;]{0,20}half)"),
)
_OVERCOME_BY = phrase(r"\bovercome (?:by|with):? (\w{1,20})")
_BY_FORCE = phrase(r"damage|str|sleight|athletics")
_BONDS = frozenset({"hindered", "immobile", "bound", "restrained"})


def affliction_of(draft: Draft, listing: Listing, beside_damage: bool) -> dict[str, Any] | None:
    """None if the attack has none, or if the sheet does not say what it inflicts."""
    stated = f"{listing.affliction}, {listing.remarks}"
    if beside_damage and not (_RANKED.search(stated) or _LINKED.search(listing.words)):
        return None
    rank = affliction_rank(listing)
    if rank is None:
        return None
    names = (folded(each["name"] or "") for each in _RANKED.finditer(listing.words))
    usual = next(filter(None, map(_READY_MADE.get, names)), "")
    sources = (listing.affliction, listing.words_about(_AFFLICTION), usual)
    conditions = next(filter(None, map(_conditions, sources)), None)
    if not conditions:
        draft.note(f"left out the Affliction of {listing.name}: the sheet names no conditions.")
        return None
    return {
        "rank": rank,
        "conditions": conditions,
        "cumulative": bool(_CUMULATIVE.search(f"{listing.words}, {usual}")),
        "progressive": bool(_PROGRESSIVE.search(listing.words)),
        **_defenses(draft, listing.name, sources, conditions),
    }


def affliction_rank(listing: Listing) -> int | None:
    words = f"{listing.affliction}, {listing.words}"
    if ranked := _RANKED.search(words):
        return int(ranked["rank"] or ranked["before"])
    if listing.dc and listing.rank is None and _UNRANKED.search(words):
        return listing.dc - _AFFLICTION_DC
    return None


def _defenses(
    draft: Draft, name: str, sources: tuple[str, ...], conditions: list[list[str]]
) -> dict[str, str]:
    matches = (form.search(words) for words in sources for form in _RESISTANCES)
    stated = next(filter(None, matches), None)
    if not stated:
        draft.note(f"the sheet does not say what resists {name}, so it is taken to be Fortitude.")
    defenses = {"resisted_by": defense_called(stated[1]) if stated else "fortitude"}
    words = ", ".join(sources)
    overcome = _OVERCOME_BY.search(words)
    if not overcome and defenses["resisted_by"] == "dodge":
        # Hero Lab keeps the usual resistance beside an alternate one, for the later checks.
        usual = _RESISTED_BY.search(words)
        overcome = usual if usual and usual[1].lower() != "dodge" else None
    holds_fast = defenses["resisted_by"] == "dodge" and not all(map(_BONDS.isdisjoint, conditions))
    if overcome and defense_called(overcome[1]) in get_args(Defense):
        defenses["overcome_by"] = defense_called(overcome[1])
    elif _BY_FORCE.match(overcome[1]) if overcome else holds_fast:
        defenses["overcome_by"] = "strength"
    elif overcome:
        draft.routine_note(f"{name} is overcome by {overcome[1]}, but a fight rolls a defense.")
    return defenses


def _conditions(words: str) -> list[list[str]]:
    """By degree. A degree that is passed over repeats the one before, or holds nothing."""
    numbered = _numbered(words)
    if not numbered:
        longest = max(_chains(words), key=len, default=[])
        numbered = dict(enumerate(_grouped(words, longest), 1))
        if len(numbered) == 1 and _USUAL_DEGREE.get(numbered[1][0]) == _DEGREES:
            numbered = {_DEGREES: numbered[1]}
    degrees: list[list[str]] = []
    for degree in range(1, min(_DEGREES, max(numbered, default=0)) + 1):
        degrees.append(numbered.get(degree) or (degrees[-1] if degrees else []))
    return degrees


def _numbered(words: str) -> dict[int, list[str]]:
    marks = [*_ORDINAL.finditer(words)]
    numbered: dict[int, list[str]] = {}
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(words)], strict=False):
        if chains := _chains(words[mark.end() : end]):
            numbered.setdefault(mark.lastindex or 1, [*dict.fromkeys(map(_spelled, chains[0]))])
    return numbered


def _chains(words: str) -> list[list[re.Match[str]]]:
    """The lists of conditions. One ends where other words take over, or where it starts again."""
    chains: list[list[re.Match[str]]] = []
    for condition in CONDITION.finditer(words):
        last = chains[-1] if chains else []
        is_near = last and condition.start() - last[-1].end() <= _LONGEST_GAP
        if is_near and _spelled(condition) not in map(_spelled, last):
            last.append(condition)
        else:
            chains.append([condition])
    return chains


def _grouped(words: str, chain: list[re.Match[str]]) -> list[list[str]]:
    """Commas and slashes part degrees and pairs alike, so the usual degrees help to tell."""
    usual = [_USUAL_DEGREE.get(_spelled(condition)) for condition in chain]
    groups = [[_spelled(condition)] for condition in chain[:1]]
    for at, condition in enumerate(chain[1:], 1):
        is_joined = _AND.search(words, chain[at - 1].end(), condition.start())
        if (is_joined and usual != [1, 2, 3]) or (usual[at] and usual[at] == usual[at - 1]):
            groups[-1].append(_spelled(condition))
        else:
            groups.append([_spelled(condition)])
    return groups


def _spelled(condition: re.Match[str]) -> str:
    return _SPELLINGS.get(condition[0].lower(), condition[0])
