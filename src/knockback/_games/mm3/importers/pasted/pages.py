"""A number on a line of its own, which may be a rank or the number of a page.

The block is read again without it. If that is as sound a reading, and another, the GM is asked.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import gt

from msgspec.structs import replace

from knockback._engine.accounts import SheetQuestion, Source, choice_between
from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.pasted.blocks import Block, ability_runs, split_blocks
from knockback._games.mm3.importers.pasted.character import read_block
from knockback._games.mm3.importers.pasted.cleaning import Cleaned
from knockback._games.mm3.importers.pasted.layout import Layout, layout_of
from knockback._games.mm3.importers.pasted.scores import ability_scanner, defense_scanner

_LONE_NUMBER = re.compile(r"\n(\d{1,4})(?=\n|\Z)")
_MOST_REREADINGS = 16


def read_around_pages(layout: Layout) -> Found:
    found = read_block(layout)
    ((sheet, account),) = found.cast
    choices = choice_between(sheet, _other_readings(layout.block, _faults(layout, found)))
    asked = {each.field for each in account.questions}
    if all(each.changes.keys() <= asked for each in choices):
        return found
    text = "A number on a line of its own may be a rank, or the number of a page."
    line = Source(layout.block.source).line_of(choices[1].name.split()[1])
    questions = (*account.questions, SheetQuestion("page", text, choices, line))
    return found.with_cast([(sheet, replace(account, questions=questions))])


def _faults(layout: Layout, found: Found) -> tuple[int, ...]:
    """Each is higher for a worse reading."""
    scores = len(layout.block.abilities.scores) + len(layout.defenses.scores)
    return len(found.questions), -scores, -len(found.characters[0].attacks)


def _other_readings(block: Block, faults: tuple[int, ...]) -> Iterator[tuple[str, Sheet]]:
    """Among scores that have just one value each, no number can be spared."""
    text = block.text
    numbers = [*_LONE_NUMBER.finditer(text)]
    runs = [*ability_scanner.runs(text), *defense_scanner.runs(text)] if numbers else []
    rows = (run for run in runs if len(run.labels) > 1 and not run.has_a_low_page)
    sure = [span for run in rows for span in run.spans]
    spare = (each for each in numbers if not any(a <= each.start() < b for a, b in sure))
    for number in islice(spare, _MOST_REREADINGS):
        rest = text[: number.start()] + text[number.end() :]
        for other in split_blocks(Cleaned(rest, [], [], block.headings), [*ability_runs(rest)][:1]):
            with suppress(KnockbackError):
                found = read_block(layout := layout_of(other))
                if not any(map(gt, _faults(layout, found), faults)):
                    yield f"page {number[1]}", found.characters[0]
