"""M59: speed, reach and range."""

from knockback._engine.fight_rules import Reach, Separation
from knockback._games.mm3.conditions import in_force
from knockback._games.mm3.measures import distance_of_rank
from knockback._games.mm3.request import Attack, Character

_SLOWEST_RANK = -1
_RANGES = ((25, 0, ""), (50, -2, "Medium"), (100, -5, "Long"))


def move_ft(sheet: Character) -> float:
    """M50: the hindered lose a rank, and the immobile stay."""
    conditions = in_force(sheet.conditions)
    rank = sheet.speed - conditions.hindered
    feet = distance_of_rank(max(_SLOWEST_RANK, rank)) / 2 ** max(0, _SLOWEST_RANK - rank)
    return 0 if conditions.immobile else feet


def best_reach_ft(sheet: Character, attack: Attack) -> float:
    if attack.ranged:
        return _RANGES[0][0] * _range_rank(sheet, attack)
    return attack.area.extent_ft if attack.area else sheet.reach_ft


def reach(sheet: Character, attack: Attack, apart: Separation) -> Reach:
    if attack.area:
        return Reach()
    if not attack.ranged:
        return Reach() if apart.gap_ft < sheet.reach_ft else Reach("Out of reach", is_beyond=True)
    for feet_a_rank, modifier, name in _RANGES:
        if apart.distance_ft <= feet_a_rank * _range_rank(sheet, attack):
            return Reach(f"{name} range" if modifier else None, False, modifier)
    return Reach("Out of range", is_beyond=True)


def _range_rank(sheet: Character, attack: Attack) -> int:
    """The rank before any trade."""
    if attack.affliction and not attack.deals_damage:
        return max(1, attack.affliction.rank)
    return max(1, attack.damage + sheet.strength * attack.strength_based)
