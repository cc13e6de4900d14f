"""The files of other programs that this game reads."""

from knockback._engine.readers import Readers
from knockback._games.mm3.importers.cells import ROSTER_CUSTOMS
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.importers.herolab import read_herolab_xml, read_portfolio
from knockback._games.mm3.importers.statblock import looks_like_stat_block, read_stat_blocks
from knockback._games.mm3.wording.totals import total_of

READERS = Readers(
    reads="stat blocks, Hero Lab files and Foundry actors",
    roster=ROSTER_CUSTOMS,
    archive=read_portfolio,
    xml=read_herolab_xml,
    foundry_actor=read_actor,
    is_stat_block=looks_like_stat_block,
    stat_blocks=read_stat_blocks,
    total_of=total_of,
)
