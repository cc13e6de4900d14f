"""What an attack on a sheet comes to, before any trade."""

from knockback._games.mm3.combat.ranks import dc_terms
from knockback._games.mm3.knockback.distance import plan_of
from knockback._games.mm3.request import Attack, Character, Request


def total_of(sheet: Character, attack: Attack) -> str:
    plan = plan_of(Request(attacker=sheet, attack=attack))
    totals = [f"Damage {plan.damage_rank}, DC {plan.damage_dc}"] if attack.deals_damage else []
    if rank := attack.affliction and attack.affliction.rank:
        totals.append(f"Affliction {rank}, DC {sum(dc_terms(rank, of='Affliction').values())}")
    return "; ".join(totals)
