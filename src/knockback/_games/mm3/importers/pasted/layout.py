"""Where a block's parts lie, found before any of them is read."""

import re
from itertools import islice
from typing import NamedTuple

from knockback._games.mm3.importers.pasted.blocks import Block
from knockback._games.mm3.importers.pasted.offense import AttackLine, attack_lines
from knockback._games.mm3.importers.pasted.scores import Run, defense_scanner
from knockback._games.mm3.importers.pasted.sections import Sections, sections_of

_MOST_MENTIONS = 50
_FOOTNOTES = re.compile(
    r"[^\n:]{0,40}(?=\n|\Z)(?:\n\(?(?:impervious|without)\b[^\n:]{0,60}(?=\n|\Z)){0,2}|", re.I
)


class Layout(NamedTuple):
    """`text` is all of the block but its abilities."""

    block: Block
    text: str
    defenses: Run | None
    defenses_as_printed: str
    sections: Sections
    attacks: list[AttackLine]


def layout_of(block: Block) -> Layout:
    """The defenses are the fullest set: a power or a vehicle mentions only one or two."""
    text = f"{block.before}\n{block.after}"
    runs = islice(defense_scanner.runs(text), _MOST_MENTIONS)
    defenses = max(runs, key=lambda run: len(run.labels), default=None)
    if defenses is None:
        return Layout(block, text, None, "", Sections("", ""), [])
    footnotes = _FOOTNOTES.match(text, defenses.end)
    start, end = defenses.start, footnotes.end() if footnotes else defenses.end
    sections = sections_of(text, len(block.before), (start, end))
    return Layout(block, text, defenses, text[start:end], sections, attack_lines(sections.offense))
