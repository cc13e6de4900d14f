"""How a game offers its own importers."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from knockback._engine.found import Found


class Readers(Struct, frozen=True, kw_only=True):
    """A game's own importers, by the kind of file. None where it reads no such file."""

    archive: Callable[[bytes], Found] | None = None
    xml: Callable[[bytes], Found] | None = None
    foundry_actor: Callable[[dict[str, Any]], Found] | None = None
    is_stat_block: Callable[[str], bool] = lambda text: False
    stat_blocks: Callable[[str], Found] | None = None
