"""A number on a line of its own, which may be a rank or the number of a page.

The block is read again without it. If that is as sound a reading, and another, the GM is asked.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import gt
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.accounts import Choice, SheetQuestion, Source
from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.pasted.blocks import ability_runs, split_blocks
from knockback._games.mm3.importers.pasted.character import read_block
from knockback._games.mm3.importers.pasted.layout import Layout, layout_of
from knockback._games.mm3.importers.pasted.scores import ability_scanner, defense_scanner
from knockback._games.mm3.request import Character
from knockback._schema.fields import fields_of

_LONE_NUMBER = re.compile(r"\n(\d{1,4})(?=\n|\Z)")
_MOST_REREADINGS = 16
_AS_GIVEN = ("name", "other_traits")


def read_around_pages(layout: Layout, source: list[str]) -> Found:
    found = read_block(layout, source)
    (sheet,), (account,) = found.characters, found.accounts
    values, asked = msgspec.to_builtins(sheet), {each.field for each in account.questions}
    choices: dict[str, Choice] = {}
    for number, without, other in _other_readings(layout.block.text):
        if any(map(gt, _faults(without, other), _faults(layout, found))):
            continue
        changes = {
            name: value
            for name, value in msgspec.to_builtins(other.characters[0]).items()
            if value != values[name] and name not in _AS_GIVEN
        }
        if changes.keys() - asked:
            name = f"page {number}" + f" #{len(choices) + 1}" * bool(choices)
            choices.setdefault(repr(changes), Choice(name, _worded(changes), changes))
    if not choices:
        return found
    first, *_ = ways = [*choices.values()]
    as_read = {name: values[name] for each in ways for name in each.changes}
    question = SheetQuestion(
        "page",
        "A number on a line of its own may be a rank, or the number of a page.",
        (Choice("as read", _worded(as_read), {}), *ways),
        Source(source).line_of(first.name.split()[1]),
    )
    return replace(found, accounts=(replace(account, questions=(*account.questions, question)),))


def _faults(layout: Layout, found: Found) -> tuple[int, ...]:
    """Each is higher for a worse reading."""
    scores = len(layout.block.abilities.scores) + len(layout.defenses.scores)
    return len(found.questions), -scores, -len(found.characters[0].attacks)


def _other_readings(text: str) -> Iterator[tuple[str, Layout, Found]]:
    """Among scores that have just one value each, no number can be spared."""
    numbers = [*_LONE_NUMBER.finditer(text)]
    runs = [*ability_scanner.runs(text), *defense_scanner.runs(text)] if numbers else []
    sure = [
        span for run in runs if len(run.labels) > 1 and not run.has_a_low_page for span in run.spans
    ]
    spare = (each for each in numbers if not any(a <= each.start() < b for a, b in sure))
    for number in islice(spare, _MOST_REREADINGS):
        rest = text[: number.start()] + text[number.end() :]
        for block in split_blocks(rest, [*islice(ability_runs(rest), 1)], frozenset()):
            with suppress(KnockbackError):
                yield number[1], (layout := layout_of(block)), read_block(layout, [])


def _worded(values: dict[str, Any]) -> str:
    labels = {name: field.label for name, field in fields_of(Character).items()}
    return ", ".join(
        f"{labels[name]} {value}" if isinstance(value, int) else f"its {name}"
        for name, value in sorted(values.items(), key=lambda pair: not isinstance(pair[1], int))
    )
