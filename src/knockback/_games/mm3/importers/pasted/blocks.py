"""Cutting a paste into stat blocks, one for each set of abilities."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from knockback._games.mm3.importers.pasted.cleaning import Cleaned
from knockback._games.mm3.importers.pasted.scores import Run, ability_scanner, defense_scanner
from knockback._games.mm3.importers.pasted.sections import VEHICLE
from knockback._games.mm3.importers.pasted.titles import Title, titles_of

BLOCK_LENGTH_LIMIT = 30_000

_ONLY_IN_THIS_GAME = frozenset({"stamina", "agility", "fighting", "awareness", "presence"})


class Block(NamedTuple):
    """One character's text. `preface` is above its title, and what stood among the abilities
    is at the start of `after`."""

    text: str
    source: list[str]
    headings: frozenset[str]
    title: Title
    heading: str
    preface: str
    before: str
    abilities: Run
    after: str


def ability_runs(text: str) -> Iterator[Run]:
    """Each set of abilities. A block typed by hand may give Strength alone, with its defenses."""
    strengths = []
    has_full_sets = False
    for run in ability_scanner.runs(text):
        if len(run.labels) >= 3 and run.labels & _ONLY_IN_THIS_GAME:
            has_full_sets = True
            yield run
        elif "strength" in run.scores and not VEHICLE.match(text, run.start):
            strengths.append(run)
    if strengths and not has_full_sets and _has_defenses(text):
        yield from strengths


def split_blocks(paste: Cleaned, runs: list[Run]) -> list[Block]:
    """One for each set of abilities. A block that is the whole paste shows it as it was."""
    text, _, rows, headings = paste
    if not runs:
        return []
    titled = list(zip(titles_of(text, runs, headings), runs, strict=True))
    cuts = [min(title.start, run.start) for title, run in titled]
    starts = [cuts[0] if VEHICLE.search(text, 0, cuts[0]) else 0, *cuts[1:]]
    blocks = []
    for (title, run), cut, next_cut in zip(titled, starts, [*cuts[1:], len(text)], strict=True):
        start = max(cut, run.start - BLOCK_LENGTH_LIMIT)
        end = min(next_cut, run.end + BLOCK_LENGTH_LIMIT)
        whole = text[start:end]
        source = rows if whole == text else whole.strip().splitlines()
        heading = text[title.start : title.end]
        among = (text[first:last] for (_, first), (last, _) in pairwise(run.spans))
        after = "\n".join([*among, text[run.end : end]])
        after = after.replace(heading, "") if title.start >= run.end else after
        top = max(start, title.start) if title.start < run.start and title.name else start
        preface, before = text[start:top], text[top : run.start]
        blocks.append(Block(whole, source, headings, title, heading, preface, before, run, after))
    return blocks


def _has_defenses(text: str) -> bool:
    found = {label for run in defense_scanner.runs(text) for label in run.scores}
    return "toughness" in found and not found.isdisjoint({"dodge", "parry"})
