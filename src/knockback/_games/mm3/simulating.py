"""What a simulation asks about a sheet: how near it is to losing, and what goes unused."""

from collections.abc import Collection

from msgspec.structs import replace

from knockback._games.mm3.conditions import PUPPET, Condition, counts_as
from knockback._games.mm3.request import Attack, Character, Effect
from knockback._text.units import counted

# Roughly the share of the hits to a knockout that are still needed, in an even match.
_LEFT_BY_A_BRUISE, _LEFT_IF_STAGGERED = 0.9, 0.6
BRUISE_STEPS = (0, 2, 5, 9)
_THIRD_DEGREE = 3
_OUT = PUPPET | {"incapacitated"}
_COMBAT_OPTIONS = {
    "accurate_attack": "Accurate Attack",
    "all_out_attack": "All-out Attack",
    "defensive_attack": "Defensive Attack",
    "power_attack": "Power Attack",
}


def _takes_out(conditions: Collection[Condition], degree: int) -> bool:
    """M50, M52: no check ends a third degree, so whoever it stuns is helpless for ten rounds."""
    is_helpless = degree == _THIRD_DEGREE and counts_as(conditions, "stunned")
    return is_helpless or not _OUT.isdisjoint(conditions)


def is_beaten(sheet: Character) -> bool:
    for each in sheet.effects:
        if each.degree and _takes_out(each.conditions, each.degree):
            return True
    return not _OUT.isdisjoint(sheet.conditions)


def vigour(sheet: Character) -> float:
    left = _LEFT_BY_A_BRUISE**sheet.bruises * (not is_beaten(sheet))
    return left * _LEFT_IF_STAGGERED if "staggered" in sheet.conditions else left


def wear(sheet: Character) -> int:
    return max(step for step in BRUISE_STEPS if step <= sheet.bruises)


def with_wear(sheet: Character, wear: int) -> Character:
    return replace(sheet, bruises=wear)


def sways_attacks(effect: Effect) -> bool:
    """M15: a wound costs actions, and nothing on a check."""
    return effect.cause != "damage"


def wears_down(attack: Attack) -> bool:
    affliction = attack.affliction
    if not (affliction and (affliction.cumulative or affliction.progressive)):
        return False
    return any(_takes_out(names, degree) for degree, names in enumerate(affliction.conditions, 1))


def unplayed(sheet: Character) -> list[str]:
    having = {
        counted(sheet.hero_points, "hero point"): sheet.hero_points,
        **{_COMBAT_OPTIONS[each]: True for each in sheet.combat_options},
        "Withstand Damage": sheet.withstand_damage,
        "Improved Defense": sheet.improved_defense,
        "Wall-Crawling": sheet.wall_crawling,
        "Multiattack on several foes": any(each.multiattack for each in sheet.attacks),
        **{name.title(): True for name in sheet.skills},
    }
    return [name for name, has in having.items() if has]
