"""The files of other programs that this game reads."""

from knockback._engine.readers import Readers
from knockback._games.victorious.importers.cells import ROSTER_CUSTOMS
from knockback._games.victorious.importers.statblock import looks_like_stat_block, read_stat_blocks

READERS = Readers(
    reads="stat blocks",
    is_stat_block=looks_like_stat_block,
    stat_blocks=read_stat_blocks,
    roster=ROSTER_CUSTOMS,
    total_of=lambda sheet, attack: f"Damage {attack.damage}",
)
