"""How this game's players head and fill the columns of a roster."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from knockback._engine.accounts import SheetQuestion
from knockback._engine.ledger import as_other_traits
from knockback._engine.readers import TRAIT_HEADINGS, Cell, Custom, Indirect, Reading, RosterCustoms
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.attacks import is_ranged
from knockback._games.mm3.importers.doubts import bare_weight, contradictions
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.leftovers import keep_unused
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.pasted.traits import powers_in
from knockback._games.mm3.importers.powers import read_powers
from knockback._games.mm3.importers.wording import SKILLS, THROW
from knockback._games.mm3.mass_text import WEIGHT_UNITS, has_unit, is_ambiguous
from knockback._games.mm3.measures import HIGHEST_MASS_RANK, mass_of_weight
from knockback._schema.typed import read_flag, read_integer

_HIGHEST_LIKELY_MASS = 15
_HIGHEST_LIKELY_SPEED = 19

_RANK = re.compile(r"(?:rank ?)?\+?([0-9]{1,2})", re.IGNORECASE)
_STATED_RANK = re.compile(r"rank ?(-?[0-9]{1,3})|(-?[0-9]{1,2}) ?\(.*\)", re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]{1,15})[0-9.,' ]*")
_IN_THOUSANDS = re.compile(r"[0-9]{1,2}[.,' ](?!000$)[0-9]{3}")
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
    if not has_unit(cell.text) and cell.unit not in WEIGHT_UNITS:
        question = bare_weight(cell.text)
        return Reading(question.choices[0].changes, questions=(question,))
    weight = cell.text if has_unit(cell.text) else f"{cell.text} {cell.unit}"
    doubt = "Check Mass, since a weight such as 1.200 can be read in two ways"
    return Reading({"mass": mass_of_weight(weight)}, (doubt,) * is_ambiguous(weight))


def _mass(cell: Cell) -> Reading | None:
    """A rank, unless a unit or the number's size shows that it is a weight."""
    if stated := _STATED_RANK.fullmatch(cell.text):
        return Reading({"mass": int(stated[1] or stated[2])})
    if has_unit(cell.text) or cell.unit in WEIGHT_UNITS:
        return _weight(cell)
    if not (amount := _AMOUNT.fullmatch(cell.text)):
        return None
    if int(amount[1]) > HIGHEST_MASS_RANK or _IN_THOUSANDS.match(cell.text):
        return _weight(cell)
    if cell.text.isdecimal() and int(cell.text) > _HIGHEST_LIKELY_MASS and cell.unit != "rank":
        return Reading({"mass": int(cell.text)}, questions=(bare_weight(cell.text),))
    return None


def _written_mass(rank: int) -> str | None:
    return f"rank {rank}" if rank > _HIGHEST_LIKELY_MASS else None


def _acrobatics(cell: Cell) -> Reading | None:
    """`6 (+10)` is the ranks, and then the bonus."""
    match = _RANKS_AND_BONUS.fullmatch(cell.text)
    return Reading({"acrobatics": int(match[1])}) if match else None


def _skill(name: str, cell: Cell) -> Reading:
    both = _RANKS_AND_BONUS.fullmatch(cell.text)
    return Reading({"skills": {name: read_integer(both[1] if both else cell.text)}})


def _powers(cell: Cell) -> Reading:
    """A column of powers or advantages is kept whole, and read as a stat block's would be."""
    draft, powers = Draft(""), powers_in(cell.text.replace("|", "\N{BULLET}"))[0]
    read_powers(draft, powers)
    keep_unused(draft, powers)
    values = {name: value for name, value in draft.values.items() if value}
    doubts = (f"A power that looks like {kind} is kept only as text" for kind in draft.notable)
    return Reading(values | {"other_traits": as_other_traits(cell.text)}, tuple(doubts))


def _whole_row(values: dict[str, Any], headed: list[set[str]], asked: set[str]) -> Reading:
    """With no Strength-based column, an attack's Damage is read as a stat block's is."""
    doubts, questions = [], [*contradictions(values, None, asked)]
    for index, (attack, fields) in enumerate(zip(values["attacks"], headed, strict=True)):
        if "strength_based" in fields or "damage" not in attack:
            continue
        name, strength = attack.get("name") or "", values.get("strength", 0)
        if "ranged" not in fields and is_ranged(Listing(name)):
            attack["ranged"] = True
            doubts.append("An attack was taken to be ranged, from its name")
        if (attack.get("ranged") or attack.get("area")) and not THROW.match(name):
            attack["strength_based"] = False
        elif "strength" in asked:
            text = f"How much of the Damage of {name or 'its attack'} is not Strength?"
            questions.append(SheetQuestion(f"attacks[{index}].damage", text))
        elif strength and attack["damage"] >= strength:
            attack["damage"] -= strength
            doubts.append("A Damage of at least Strength was taken to include Strength")
    return Reading({}, tuple(doubts), tuple(questions))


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
        "mass": Custom(units=(*WEIGHT_UNITS, "rank"), read=_mass, write=_written_mass),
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
    indirect=(
        Indirect(trait="mass", headings=("weight", "wt"), read=_weight),
        *(
            Indirect(trait="other_traits", headings=(each,), read=_powers)
            for each in TRAIT_HEADINGS
        ),
        *(
            Indirect(trait="skills", headings=(name,), read=partial(_skill, name))
            for name in SKILLS.keys() - {"acrobatics", "athletics"}
        ),
    ),
    whole_row=_whole_row,
)
