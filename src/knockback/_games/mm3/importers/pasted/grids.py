"""Tables whose cells mean something only under their column's heading, rewritten as plain lines."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from knockback._games.mm3.importers.wording import EFFECT, phrase

_Row = list[tuple[str, str]]  # each cell after the first, with its heading

_MOST_COLUMNS = 12
_MOST_WRAPPED_LINES = 12
_RULER = re.compile(r"[-:| ]*")
_NUMBER = re.compile(r"[+-]?\d{1,4}")
_ATTACKS = phrase(r"(?:attack|weapon|offen[sc]e)s?(?: name)?$")
_BONUS = phrase(r"(?:attack|atk|to[- ]hit|hit|bonus|mod(?:ifier)?|check|roll)\b")
_EFFECT_HEADING = phrase(r"(?:effect|damage|dmg|dc)\b")
_TOTAL = phrase(r"total(?: bonus)?$|bonus$")
_RESISTANCE = phrase(r"(?:save|resist)")
_AN_EFFECT = phrase(rf"\b{EFFECT}\b(?! \d)")
_OFFENSE_HEADING = phrase(r"\b(?:offen[sc]e|attacks|combat)\b")


def without_tables(lines: list[str]) -> Iterator[str]:
    """Other tables need no help: their labels and values pair up in the order they come."""
    headings: list[str] = []
    write: Callable[[str, _Row], str] | None = None
    recent, closing = ["", "", ""], ""
    for line in _unwrapped(lines):
        cells = _cells(line)
        if write and cells and not _writer_for(cells):
            if not _RULER.fullmatch(line):
                yield write(cells[0], [*zip(headings[1:], cells[1:], strict=False)])
            continue
        if closing:
            yield closing
        headings, closing = cells, ""
        write = _writer_for(cells) if cells else None
        if write is _attack and not _OFFENSE_HEADING.search(" ".join(recent)):
            closing = "Powers:"
            yield "Offense:"
        if not write:
            recent = [*recent[1:], line]
            yield line


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """A row that was wrapped like prose runs on to a bar that ends a line and has no cell after."""
    pairs = pairwise(["", *lines])  # a lone number in or under a row can only be a page's
    lines = [line for above, line in pairs if not (line.isdecimal() and above.startswith("|"))]
    at = 0
    while at < len(lines):
        end = at + 1
        if lines[at].startswith("|"):
            for last in range(at, min(at + _MOST_WRAPPED_LINES, len(lines))):
                if lines[last].endswith("|") and not _has_more_cells(lines[last + 1 : last + 2]):
                    end = last + 1
                    break
        yield " ".join(lines[at:end])
        at = end


def _has_more_cells(following: list[str]) -> bool:
    return any(not line.startswith("|") and "|" in line for line in following)


def _cells(line: str) -> list[str]:
    cells = line.strip("|").split("|" if "|" in line else "\t", _MOST_COLUMNS)
    return [" ".join(cell.split()) for cell in cells] if len(cells) > 1 else []


def _writer_for(headings: list[str]) -> Callable[[str, _Row], str] | None:
    first, *others = headings
    if any(character.isdigit() for heading in headings for character in heading):
        return None
    has_effects = any(map(_EFFECT_HEADING.match, others))
    if has_effects and (_ATTACKS.match(first) or any(map(_BONUS.match, others))):
        return _attack
    if first.lower() in ("power", "powers") and has_effects:
        return _power
    return _total if len(others) > 1 and any(map(_TOTAL.match, others)) else None


def _attack(name: str, row: _Row) -> str:
    bonus = next((cell for heading, cell in row if _BONUS.match(heading)), "")
    signed = f"+{bonus}" if bonus[:1].isdigit() else bonus if _NUMBER.match(bonus) else ""
    rest = [(heading, cell) for heading, cell in row if not _BONUS.match(heading)]
    if bonus and not signed:
        rest.insert(0, ("", bonus))  # such as "Area" or "Perception"
    return f"{name} {signed} ({_details(rest)});"


def _power(name: str, row: _Row) -> str:
    return f"{name}: {_details(row)}"


def _total(name: str, row: _Row) -> str:
    total = next((cell for heading, cell in reversed(row) if _TOTAL.match(heading)), "")
    return f"{name} {'+' if total[:1].isdigit() else ''}{total}"


def _details(row: _Row) -> str:
    rank = next((cell for heading, cell in row if heading.lower() in ("rank", "ranks")), "")
    details = ", ".join(
        _labelled(heading, cell)
        for heading, cell in row
        if cell.strip("-") and heading.lower() not in ("rank", "ranks")
    )
    if not _NUMBER.fullmatch(rank):
        return details
    return _AN_EFFECT.sub(rf"\g<0> {rank}", details, count=1)


def _labelled(heading: str, cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return f"{'DC' if _RESISTANCE.match(heading) else heading} {cell.removeprefix('+')}"
    return f"Resisted by {cell}" if _RESISTANCE.match(heading) and cell.isalpha() else cell
