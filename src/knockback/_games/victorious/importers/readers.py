"""The files of other programs that this game reads."""

from knockback._engine.readers import Readers

READERS = Readers()
