"""Stat blocks pasted from books, web pages, forums and Hero Lab."""

from collections.abc import Iterable
from itertools import islice

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.draft import read_each
from knockback._games.mm3.importers.pasted.blocks import ability_runs, split_blocks
from knockback._games.mm3.importers.pasted.character import read_block
from knockback._games.mm3.importers.pasted.cleaning import cleaned
from knockback._games.mm3.importers.pasted.layout import layout_of
from knockback._games.mm3.importers.pasted.offense import possible_attacks

BLOCK_LIMIT = 2_000
ATTACK_LINE_LIMIT = 10_000

_GLANCE = 200_000


def looks_like_stat_block(text: str) -> bool:
    """Whether the text has a stat block near its start, though perhaps not a readable one."""
    return bool(ability_runs(cleaned(text[:_GLANCE])))


def read_stat_blocks(*texts: str) -> Found:
    """Every character in the texts, which are held to the limits together."""
    blocks = [block for text in texts for block in split_blocks(cleaned(text))]
    if not blocks:
        raise KnockbackError(
            "No Mutants & Masterminds third edition stat block was found. Paste one whole, with "
            "its abilities (Strength 4, Stamina 3, ...) and defenses (Dodge 4, Parry 5, ...)."
        )
    _check_count(blocks, BLOCK_LIMIT, "stat blocks")
    layouts = [layout_of(block) for block in blocks]
    attacks = (mark for layout in layouts for mark in possible_attacks(layout.sections.offense))
    _check_count(attacks, ATTACK_LINE_LIMIT, "attack lines")
    return read_each(layouts, read_block)


def _check_count(things: Iterable[object], limit: int, called: str) -> None:
    if any(islice(things, limit, None)):
        raise KnockbackError(
            f"This text has more than the limit of {limit:,} {called}. Import it in parts."
        )
