"""Stat blocks pasted from books, web pages, forums and Hero Lab."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from knockback._engine.found import Found, read_each
from knockback._engine.ledger import tidy_names
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.pasted.blocks import Block, ability_runs, split_blocks
from knockback._games.mm3.importers.pasted.cleaning import cleaned
from knockback._games.mm3.importers.pasted.layout import Layout, layout_of
from knockback._games.mm3.importers.pasted.pages import read_around_pages
from knockback._games.mm3.importers.wording import phrase

BLOCK_LIMIT = 2_000
ATTACK_LINE_LIMIT = 10_000

_GLANCE = 200_000
_OLD_ABILITIES = phrase(
    r"\bcon(?:stitution)?\b[^a-z]{1,20}int[a-z]{0,9}\b[^a-z]{1,20}wis[a-z]{0,3}\b[^a-z]{1,20}cha"
)
_OF_THIS_GAME = phrase(r"\b(?:pl|power level):? ?\d|\btough(?:ness)?:? [+-]?\d")


def looks_like_stat_block(text: str) -> bool:
    """Whether the text has a stat block near its start, though perhaps not a readable one."""
    text = cleaned(text[:_GLANCE]).text
    return any(ability_runs(text)) or _is_second_edition(text)


def _is_second_edition(text: str) -> bool:
    return bool(_OLD_ABILITIES.search(text) and _OF_THIS_GAME.search(text))


def read_stat_blocks(*texts: str) -> Found:
    """Every character in the texts, which are held to the limits together."""
    blocks: list[Block] = []
    furniture = []
    for paste in map(cleaned, texts):
        runs = list(islice(ability_runs(paste.text), BLOCK_LIMIT + 1))
        if _is_second_edition(paste.text) and not any("stamina" in run.labels for run in runs):
            raise KnockbackError(
                "This stat block is for the second edition of Mutants & Masterminds, and only the "
                "third is read. Convert it, or enter its numbers by hand."
            )
        _check_count(len(blocks) + len(runs), BLOCK_LIMIT, "stat blocks")
        blocks += split_blocks(paste, runs)
        furniture += paste.furniture
    if not blocks:
        raise KnockbackError(
            "No Mutants & Masterminds third edition stat block was found. Paste one whole, with "
            "its abilities (Strength 4, Stamina 3, ...) and defenses (Dodge 4, Parry 5, ...)."
        )
    found = read_each([*_layouts(blocks)], read_around_pages)
    note = f"Left out as page numbers or running heads: {tidy_names(furniture)}."
    return replace(found, routine_notes=(*found.routine_notes, note)) if furniture else found


def _layouts(blocks: list[Block]) -> Iterator[Layout]:
    attacks = 0
    for layout in map(layout_of, blocks):
        _check_count(attacks := attacks + len(layout.attacks), ATTACK_LINE_LIMIT, "attack lines")
        yield layout


def _check_count(count: int, limit: int, called: str) -> None:
    if count > limit:
        raise KnockbackError(
            f"This text has more than the limit of {limit:,} {called}. Import it in parts."
        )
