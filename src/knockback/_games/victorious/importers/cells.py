"""How this game's players head and fill the columns of a roster."""

import re
from functools import partial

from knockback._engine.ledger import as_other_traits
from knockback._engine.readers import TRAIT_HEADINGS, Cell, Custom, Indirect, Reading, RosterCustoms
from knockback._errors import KnockbackError
from knockback._games.victorious.importers.attributes import read_primes
from knockback._games.victorious.importers.damage import DICE, RANGE, as_notation
from knockback._text.names import quoted

_HIGHEST_LIKELY_MODIFIER = 7

_POINTS = r"[0-9]{1,2}[,.][0-9]{3}|[0-9]{1,5}"
_HP_OF_FULL = re.compile(rf"(-?(?:{_POINTS})) ?(?:/|of|out of) ?({_POINTS})", re.IGNORECASE)
_SCORE_AND_MODIFIER = re.compile(
    r"[0-9]{1,2}\*? ?[(/] ?([+-][0-9]{1,2}|0)\)?|([+-][0-9]{1,2}) ?\([0-9]{1,2}\)"
)
_LEVEL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)(?: level)?", re.IGNORECASE)
_DAMAGE = re.compile(rf"({DICE}|{RANGE})(?: [a-z]+)?", re.IGNORECASE)


def _hit_points(cell: Cell) -> Reading | None:
    """`20/25` is what is left, and then the full number."""
    if not (match := _HP_OF_FULL.fullmatch(cell.text)):
        return None
    left, full = (int(re.sub("[,.]", "", number)) for number in match.groups())
    if left > full:
        doubt = "Of two values of Hit points, the lower was taken as what is left"
        return Reading({"hp": full, "max_hp": left}, (doubt,))
    return Reading({"hp": left, "max_hp": full})


def _modifier(field: str, attribute: str, cell: Cell) -> Reading | None:
    if both := _SCORE_AND_MODIFIER.fullmatch(cell.text):
        return Reading({field: int(both[1] or both[2])})
    if re.fullmatch("[0-9]{1,2}", cell.text) and int(cell.text) > _HIGHEST_LIKELY_MODIFIER:
        doubt = f"{attribute} is high enough to be the score, but was read as the modifier"
        return Reading({field: int(cell.text)}, (doubt,))
    return None


def _level(cell: Cell) -> Reading | None:
    match = _LEVEL.fullmatch(cell.text)
    return Reading({"level": int(match[1])}) if match else None


def _flight(cell: Cell) -> Reading | None:
    is_a_rank = re.fullmatch("[0-9]{1,2}", cell.text)
    return Reading({"can_fly": int(cell.text) > 0}) if is_a_rank else None


def _primes(cell: Cell) -> Reading:
    if primes := read_primes(cell.text):
        return Reading(primes)
    raise KnockbackError(f"{quoted(cell.text)} names no attribute. Write Str, Con or physical.")


def _as_text(cell: Cell) -> Reading:
    return Reading({"other_traits": as_other_traits(cell.text)})


def _damage(cell: Cell) -> Reading | None:
    match = _DAMAGE.fullmatch(cell.text)
    return Reading({"damage": as_notation(match[1])}) if match else None


ROSTER_CUSTOMS = RosterCustoms(
    traits={
        "level": Custom(read=_level),
        "hp": Custom(headings=("current hp", "hp current"), read=_hit_points),
        "max_hp": Custom(headings=("hp max", "max hit points", "hit points max", "full hp")),
        "con_mod": Custom(
            headings=("con bonus", "constitution"),
            read=partial(_modifier, "con_mod", "Constitution"),
        ),
        "dex_mod": Custom(
            headings=("dex bonus", "dexterity"), read=partial(_modifier, "dex_mod", "Dexterity")
        ),
        "can_fly": Custom(read=_flight),
    },
    attacks={
        "bonus": Custom(headings=("to hit", "atk bonus", "bth")),
        "damage": Custom(headings=("dmg",), read=_damage),
    },
    attack_number="bonus",
    indirect=(
        Indirect(
            trait="con_prime",
            headings=("primes", "prime", "pa", "primary attributes", "prime attributes"),
            read=_primes,
        ),
        *(
            Indirect(trait="other_traits", headings=(each,), read=_as_text)
            for each in TRAIT_HEADINGS
        ),
    ),
)
