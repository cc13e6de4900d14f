"""The files of other programs that this game reads."""

from knockback._engine.readers import Readers
from knockback._games.mm3.importers.cells import ROSTER_CUSTOMS
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.importers.herolab import read_herolab_xml, read_portfolio
from knockback._games.mm3.importers.statblock import looks_like_stat_block, read_stat_blocks
from knockback._games.mm3.knockback.distance import dc_terms, plan_of
from knockback._games.mm3.request import Attack, Character, Request


def _total_of(sheet: Character, attack: Attack) -> str:
    """Its ranks and DCs as the rules have them, before any trade."""
    plan = plan_of(Request(attacker=sheet, attack=attack))
    totals = [f"Damage {plan.damage_rank}, DC {plan.damage_dc}"] if attack.deals_damage else []
    if rank := attack.affliction and attack.affliction.rank:
        totals.append(f"Affliction {rank}, DC {sum(dc_terms(rank, of='Affliction').values())}")
    return "; ".join(totals)


READERS = Readers(
    reads="stat blocks, Hero Lab files and Foundry actors",
    roster=ROSTER_CUSTOMS,
    archive=read_portfolio,
    xml=read_herolab_xml,
    foundry_actor=read_actor,
    is_stat_block=looks_like_stat_block,
    stat_blocks=read_stat_blocks,
    total_of=_total_of,
)
