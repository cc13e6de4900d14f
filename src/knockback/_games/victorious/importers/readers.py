"""The files of other programs that this game reads."""

from knockback._engine.readers import Readers
from knockback._games.victorious.importers.cells import ROSTER_CUSTOMS

READERS = Readers(roster=ROSTER_CUSTOMS)
