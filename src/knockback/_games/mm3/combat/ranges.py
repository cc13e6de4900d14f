"""M59 and M63: speed, leaping, reach and range."""

from typing import Literal

from msgspec.structs import replace

from knockback._engine.fight_rules import Reach, Separation
from knockback._games.mm3.combat.causes import of_cause
from knockback._games.mm3.combat.state import is_prone
from knockback._games.mm3.conditions import counts_as
from knockback._games.mm3.measures import distance_of_rank
from knockback._games.mm3.request import Attack, Character, Choices

Band = Literal["short", "medium", "long"]

RANGE_PENALTIES: dict[Band, int] = {"short": 0, "medium": -2, "long": -5}
_FEET_A_RANK: dict[Band, int] = {"short": 25, "medium": 50, "long": 100}
_LONGEST_LEAP_RANK = 7


def feet_of_rank(rank: int) -> float:
    """M40: below the table's -1, each rank halves."""
    return distance_of_rank(max(-1, rank)) / (1 << max(0, -1 - rank))


def _is_stuck(sheet: Character) -> bool:
    """M50, M57."""
    return counts_as(sheet.conditions, "immobile") or bool(of_cause(sheet, "held"))


def move_ft(sheet: Character) -> float:
    """M50: the hindered lose a rank, and the immobile stay."""
    rank = sheet.speed - counts_as(sheet.conditions, "hindered")
    return 0 if _is_stuck(sheet) else feet_of_rank(rank)


def leap_ft(sheet: Character) -> float:
    """M63."""
    if not sheet.leaping or _is_stuck(sheet) or is_prone(sheet):
        return 0
    return feet_of_rank(min(sheet.leaping - 2, _LONGEST_LEAP_RANK))


def best_reach_ft(sheet: Character, attack: Attack) -> float:
    if attack.ranged:
        return attack.range_ft or _FEET_A_RANK["short"] * _range_rank(sheet, attack)
    return attack.area.extent_ft if attack.area else sheet.reach_ft


def band_of(sheet: Character, attack: Attack, apart: Separation) -> Band | None:
    """None beyond its range. M66: a fixed range has no penalty."""
    if attack.range_ft:
        return "short" if apart.distance_ft <= attack.range_ft else None
    rank = _range_rank(sheet, attack)
    return next(
        (band for band, feet in _FEET_A_RANK.items() if apart.distance_ft <= feet * rank), None
    )


def reach(sheet: Character, attack: Attack, apart: Separation) -> Reach:
    if attack.area:
        return Reach()
    if not attack.ranged:
        return Reach() if apart.gap_ft < sheet.reach_ft else Reach("Out of reach", is_beyond=True)
    if (band := band_of(sheet, attack, apart)) is None:
        return Reach("Out of range", True, 0 if attack.range_ft else RANGE_PENALTIES["long"])
    return (
        Reach() if band == "short" else Reach(f"{band.title()} range", False, RANGE_PENALTIES[band])
    )


def at_distance(sheet: Character, attack: Attack, choices: Choices, apart: Separation) -> Choices:
    """A range that is named stands, which is how the GM waives the penalty."""
    if choices.range or not attack.ranged or attack.area or attack.range_ft:
        return choices
    band = band_of(sheet, attack, apart) or "long"
    return choices if band == "short" else replace(choices, range=band)


def _range_rank(sheet: Character, attack: Attack) -> int:
    """The rank before any trade."""
    if attack.affliction and not attack.deals_damage:
        return max(1, attack.affliction.rank)
    return max(1, attack.damage + sheet.strength * attack.strength_based)
