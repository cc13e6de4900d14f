"""Where a block's parts lie, found before any of them is read."""

import re
from itertools import islice
from typing import NamedTuple

from knockback._games.mm3.importers.pasted.blocks import Block
from knockback._games.mm3.importers.pasted.offense import AttackLine, attack_lines
from knockback._games.mm3.importers.pasted.scores import Run, defense_scanner
from knockback._games.mm3.importers.pasted.sections import VEHICLE, Sections, sections_of
from knockback._games.mm3.importers.wording import phrase

_MOST_MENTIONS = 50
_FOOTNOTES = re.compile(
    r"(?:[^\n:]{0,30}\b(?:impervious|without)\b[^\n:]{0,30}|[^\n\w]{0,5})(?=\n|\Z)"
    r"(?:\n\(?(?:impervious|without)\b[^\n:]{0,60}(?=\n|\Z)){0,2}|",
    re.I,
)
_BARE_LINE = re.compile(r"^[^\d\n:]{1,60}$", re.M)
_FIELD = phrase(
    r"\n(?:\N{BULLET} )?(?:(effects?|ranks?)|range|action|duration|extras?|flaws?|modifiers): \b"
)
_STANDS_ALONE = re.compile(r"(?:\A|\n|\N{BULLET} |[\d)] |defen[sc]es?: )\Z", re.I)


class Layout(NamedTuple):
    """`text` is all of the block but its abilities."""

    block: Block
    text: str
    defenses: Run
    defenses_as_printed: str
    sections: Sections
    attacks: list[AttackLine]
    vehicle: str


def layout_of(block: Block) -> Layout:
    """The defenses are the fullest set: a power or a vehicle mentions only one or two."""
    text = f"{block.preface}{block.before}\n{block.after}"
    abilities_at = len(block.preface) + len(block.before)
    runs = [*islice(defense_scanner.runs(text), _MOST_MENTIONS)]
    defenses = max(runs, key=lambda run: len(run.labels), default=Run([(len(text), len(text))]))
    vehicle = VEHICLE.search(text, max(abilities_at, defenses.end))
    own = text[: vehicle.start()] if vehicle else text
    for run in runs:  # two columns, or a line out of its place, can put one far from the rest
        stands_alone = _STANDS_ALONE.search(text, max(0, run.start - 12), run.start)
        if stands_alone and run.end <= len(own) and run.labels.isdisjoint(defenses.labels):
            defenses.absorb(run)
    ceilings = [*(start for start, _ in defenses.spans[1:]), len(own)]
    spans = [
        (start, footnotes.end() if (footnotes := _FOOTNOTES.match(own, end, ceiling)) else end)
        for (start, end), ceiling in zip(defenses.spans, ceilings, strict=True)
    ]
    below_title = own[len(block.preface) :].rjust(len(own), "\n")
    offense, traits, prose = sections_of(below_title, abilities_at, spans)
    attacks, strays = attack_lines(offense)
    # A builder's Markdown gives each power a heading, and may put each of its fields on a line.
    traits = _BARE_LINE.sub(lambda line: line[0] + ":" * (line[0] in block.headings), traits)
    traits = _FIELD.sub(lambda field: " " if field[1] else ", ", traits)
    sections = Sections(offense, f"{traits}\n\N{BULLET}\n{strays}", prose)
    printed = "\n".join(text[start:end] for start, end in spans)
    return Layout(block, text, defenses, printed, sections, attacks, text[len(own) :])
