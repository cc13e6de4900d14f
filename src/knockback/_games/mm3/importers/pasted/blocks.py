"""Cutting a paste into stat blocks, one for each set of abilities, and finding their names."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from knockback._games.mm3.importers.pasted.scores import Run, ability_scanner, defense_scanner
from knockback._games.mm3.importers.wording import phrase

_ONLY_IN_THIS_GAME = frozenset({"stamina", "agility", "fighting", "awareness", "presence"})
_POWER_LEVEL = phrase(r"\b(?:pl|power level)[:.]? ?\d{1,2}(?!\d)")
_LONGEST_NAME = 80
_LONGEST_LINE = 300
_MOST_HEADER_LINES = 12
_MOST_POWER_LEVELS = 10
_NAME_FIELD = re.compile(r"^(?:character |hero |code ?)?name ?: ?", re.I)
_OTHER_FIELD = re.compile(r"[^:]{1,30}:")
_NOT_A_NAME = phrase(
    r"^(?:abilities|attributes|powers|advantages|skills|offen[sc]e|defen[sc]es?|complications)\b:?$"
    r"|\b(?:dodge|parry|fort|fortitude|tou|toughness|will|abilities|summon|sidekick|impervious)"
    r":? [+-]?(?:\d|immune)"
    r"|^without |^(?:offensive|defensive|effective)$|=|\((?![^()]*\))"
)
_POINT_TOTALS = re.compile(r".*= ?\d[\d ]*")
_ROLE = phrase(r" ?\((?:minion|\d{1,4} ?(?:pp|points))\)$")
_NAME_TRIM = " -,:;/(\N{BULLET}"


class Title(NamedTuple):
    """A character's name, and the span of text that holds it and the power level."""

    name: str
    start: int
    end: int


class Block(NamedTuple):
    """One character's text, in the order it was printed."""

    name: str
    title: str
    before: str
    abilities: Run
    after: str


def ability_runs(text: str) -> list[Run]:
    """Each set of abilities. A block typed by hand may give Strength alone, with its defenses."""
    runs = ability_scanner.runs(text)
    full = [run for run in runs if len(run.labels) >= 3 and run.labels & _ONLY_IN_THIS_GAME]
    if full:
        return full
    defenses = {label for run in defense_scanner.runs(text) for label in run.scores}
    if "toughness" in defenses and defenses & {"dodge", "parry"}:
        return [run for run in runs if "strength" in run.scores]
    return []


def split_blocks(text: str) -> list[Block]:
    """The stat blocks in cleaned text."""
    runs = ability_runs(text)
    if not runs:
        return []
    titled = list(zip(_titles(text, runs), runs, strict=True))
    cuts = [min(title.start, run.start) for title, run in titled[1:]]
    return [
        Block(
            name=title.name,
            title=text[title.start : title.end],
            before=text[start : run.start],
            abilities=run,
            after=text[run.end : end],
        )
        for (title, run), start, end in zip(titled, [0, *cuts], [*cuts, len(text)], strict=True)
    ]


def _titles(text: str, runs: list[Run]) -> Iterator[Title]:
    """Each block's title. A PDF may put it last, and then the next block must not claim it."""
    ends_with_title = bool(_power_level_lines(text, runs[-1].end, len(text)))
    ceilings = [*(run.start for run in runs[1:]), len(text)]
    floor = 0
    for run, ceiling in zip(runs, ceilings, strict=True):
        if above := _power_level_lines(text, floor, run.start):
            title = _named(text, above[-1], floor, run.start)
        elif (below := _power_level_lines(text, run.end, ceiling)) and (
            ends_with_title or len(below) > 1
        ):
            title = _named(text, below[0], run.end, ceiling)
        else:
            start = _line_start(text, floor, run.start)
            line = Title(_as_name(text[start : run.start]), start, run.start)
            title = _named(text, line, floor, run.start)
        floor = max(run.end, title.end)
        yield title


def _power_level_lines(text: str, floor: int, ceiling: int) -> list[Title]:
    """The lines that give a power level, with nothing but a name in front of it.

    A title is near one end of the stretch, so the middle of a long one is passed over.
    """
    levels = _POWER_LEVEL.finditer(text, floor, ceiling)
    lines = []
    for level in (*islice(levels, _MOST_POWER_LEVELS), *deque(levels, _MOST_POWER_LEVELS)):
        start = _line_start(text, floor, level.start())
        if totals := _POINT_TOTALS.match(text, start, level.start()):
            start = totals.end()
        front = text[start : level.start()].strip(_NAME_TRIM)
        if not front or _as_name(front):
            lines.append(Title(_as_name(front), start, _line_end(text, level.end(), ceiling)))
    return lines


def _named(text: str, line: Title, floor: int, ceiling: int) -> Title:
    """`line`, widened to take in the name: above it, past any `Role: ...` lines, or else below."""
    if line.name:
        return line
    start = line.start
    for _ in range(_MOST_HEADER_LINES):
        if start <= floor:
            break
        end, start = start - 1, _line_start(text, floor, start - 1)
        above = text[start:end]
        if _OTHER_FIELD.match(above) and not _NAME_FIELD.match(above):
            continue
        if name := _as_name(above):
            return Title(name, start, line.end)
        break
    end = _line_end(text, line.end + 1, ceiling)
    name = _as_name(text[line.end + 1 : end])
    return Title(name, line.start, end) if name else line


def _as_name(line: str) -> str:
    """The name that a line holds, or nothing if it reads like part of a block or a sentence."""
    name = _ROLE.sub("", _NAME_FIELD.sub("", line).strip(_NAME_TRIM))
    is_sentence = name.endswith(".") and name.count(" ") > 2
    if is_sentence or len(name) > _LONGEST_NAME or _NOT_A_NAME.search(name):
        return ""
    return name if any(map(str.isalpha, name)) else ""


def _line_start(text: str, floor: int, position: int) -> int:
    """Neither this nor `_line_end` looks far, so that one endless line costs no more than many."""
    floor = max(floor, position - _LONGEST_LINE)
    return max(floor, text.rfind("\n", floor, position) + 1)


def _line_end(text: str, position: int, ceiling: int) -> int:
    ceiling = min(ceiling, position + _LONGEST_LINE)
    end = text.find("\n", position, ceiling)
    return ceiling if end < 0 else end
