"""How this game's players head and fill the columns of a roster."""

import re
from contextlib import suppress

from knockback._engine.readers import Cell, Custom, Indirect, Reading, RosterCustoms
from knockback._errors import KnockbackError
from knockback._games.mm3.mass_text import WEIGHT_UNITS, has_unit, is_ambiguous
from knockback._games.mm3.measures import HIGHEST_MASS_RANK, mass_of_weight
from knockback._schema.typed import read_flag

_GUESSED_UNIT = "lb"
_HIGHEST_LIKELY_MASS = 15
_HIGHEST_LIKELY_SPEED = 19

_RANK = re.compile(r"(?:rank ?)?\+?([0-9]{1,2})", re.IGNORECASE)
_STATED_RANK = re.compile(r"rank ?(-?[0-9]{1,3})|(-?[0-9]{1,2}) ?\(.*\)", re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]{1,15})[0-9.,' ]*")
_RANKS_AND_BONUS = re.compile(r"[0-9]{1,2} ?\(([+-][0-9]{1,2})\)")
_IMPERVIOUS = r"imp(?:erv(?:ious)?)?\.?"
_TOUGHNESS = re.compile(
    rf"""\+?(?P<full>[0-9]{{1,2}})\*?
    (?: \ ?/\ ?\+?(?P<lower>[0-9]{{1,2}})\*?
      | \ ?\(\+?(?P<without>[0-9]{{1,2}})\ (?:without|w/o)\ def[a-z. ]*\) )?
    (?P<impervious> [ ,;/(\[]{{0,3}}
      (?: {_IMPERVIOUS}:?\ ?(?P<after>[0-9]{{1,2}})?
        | (?<![0-9])(?P<before>[0-9]{{1,2}})\ ?{_IMPERVIOUS} ) [)\]]? )?""",
    re.VERBOSE | re.IGNORECASE,
)


def _toughness(cell: Cell) -> Reading | None:
    """`6/4`, `8 (5 without Defensive Roll)`, `8 (Impervious 4)`."""
    if not (match := _TOUGHNESS.fullmatch(cell.text)):
        return None
    full = int(match["full"])
    values, doubts = {"toughness": full}, []
    if lower := match["lower"] or match["without"]:
        if int(lower) > full:
            return None  # The full value comes first. The other order could mean anything.
        values["defensive_roll"] = full - int(lower)
    if match["lower"]:
        doubts.append("The second value of Toughness was taken to be without Defensive Roll")
    if match["impervious"]:
        values["impervious"] = int(match["after"] or match["before"] or full)
    return Reading(values, tuple(doubts))


def _weight(cell: Cell) -> Reading:
    doubts = []
    if has_unit(cell.text):
        weight = cell.text
    elif cell.unit in WEIGHT_UNITS:
        weight = f"{cell.text} {cell.unit}"
    else:
        weight = f"{cell.text} {_GUESSED_UNIT}"
        doubts.append(f"A weight with no unit was taken to be in {_GUESSED_UNIT}")
    if is_ambiguous(weight):
        doubts.append("Check Mass, since a weight such as 1.200 can be read in two ways")
    return Reading({"mass": mass_of_weight(weight)}, tuple(doubts))


def _mass(cell: Cell) -> Reading | None:
    """A rank, unless a unit or the number's size shows that it is a weight."""
    if stated := _STATED_RANK.fullmatch(cell.text):
        return Reading({"mass": int(stated[1] or stated[2])})
    if has_unit(cell.text) or cell.unit in WEIGHT_UNITS:
        return _weight(cell)
    if not (amount := _AMOUNT.fullmatch(cell.text)):
        return None
    if int(amount[1]) > HIGHEST_MASS_RANK:
        doubt = f"Mass is too high for a rank, and was read as a weight in {_GUESSED_UNIT}"
        return Reading(_weight(cell).values, (doubt,))
    if cell.text.isdecimal() and int(cell.text) > _HIGHEST_LIKELY_MASS:
        doubt = "Mass is high enough to be a weight, but was read as a rank"
        return Reading({"mass": int(cell.text)}, (doubt,))
    return None


def _written_mass(rank: int) -> str | None:
    return f"rank {rank}" if rank > HIGHEST_MASS_RANK else None


def _acrobatics(cell: Cell) -> Reading | None:
    """`6 (+10)` is the ranks, and then the bonus."""
    match = _RANKS_AND_BONUS.fullmatch(cell.text)
    return Reading({"acrobatics": int(match[1])}) if match else None


def _speed(cell: Cell) -> Reading | None:
    if (match := _RANK.fullmatch(cell.text)) and int(match[1]) > _HIGHEST_LIKELY_SPEED:
        doubt = "Speed is high enough to be in feet, but was read as a rank"
        return Reading({"speed": int(match[1])}, (doubt,))
    return None


def _flight(cell: Cell) -> Reading | None:
    match = _RANK.fullmatch(cell.text.casefold().removeprefix("flight").strip())
    return Reading({"can_fly": int(match[1]) > 0}) if match else None


def _wall_crawling(cell: Cell) -> Reading | None:
    if not cell.text.isdecimal():
        with suppress(KnockbackError):
            if read_flag(cell.text):
                doubt = "Wall-Crawling has no rank, and is taken as 1"
                return Reading({"wall_crawling": 1}, (doubt,))
            return Reading({"wall_crawling": 0})
    return None


ROSTER_CUSTOMS = RosterCustoms(
    traits={
        "toughness": Custom(read=_toughness),
        "mass": Custom(units=WEIGHT_UNITS, read=_mass, write=_written_mass),
        "acrobatics": Custom(read=_acrobatics),
        "dexterity": Custom(headings=("dex",)),
        "speed": Custom(read=_speed),
        "can_fly": Custom(read=_flight),
        "wall_crawling": Custom(read=_wall_crawling),
        "knockback_immunity": Custom(headings=("knockback immune", "immunity")),
        "impervious": Custom(headings=("impervious toughness", "imperv")),
    },
    attacks={
        "bonus": Custom(headings=("to hit", "atk bonus")),
        "damage": Custom(headings=("dmg", "damage rank")),
        "strength_based": Custom(headings=("str based",)),
    },
    attack_number="bonus",
    indirect=(Indirect(trait="mass", headings=("weight", "wt"), read=_weight),),
)
