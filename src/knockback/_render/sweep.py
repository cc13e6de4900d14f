"""A sweep as a terminal table, Markdown or CSV."""

import csv
import io
from fractions import Fraction
from math import nextafter

from knockback._lab.sweep import Cell, Sweep
from knockback._render.markdown import code_blocks, in_messages, styled
from knockback._render.terminal import WIDTH, aligned, width_of, wrapped
from knockback._text.cells import guarded
from knockback._text.names import printable
from knockback._text.units import in_units, percent, plain_number, spoken_distance


def spoken(sweep: Sweep, cell: Cell) -> str:
    if cell is None:
        return "-"
    if sweep.figure.is_distance:
        return spoken_distance(float(cell), sweep.units)
    return percent(cell) if sweep.figure.is_chance else f"{float(cell):.2f}"


def sweep_text(sweep: Sweep) -> str:
    parts = [wrapped(sweep.title), *_tables(sweep), *map(wrapped, sweep.gaps)]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _tables(sweep: Sweep) -> list[list[str]]:
    """Columns that do not fit go on in further blocks, so that nothing is cut."""
    depth = len(sweep.series[0].captions)
    first = [*[""] * (depth - 1), sweep.axis.label, *map(str, sweep.axis.values)]
    blocks = [[first]]
    for series in sweep.series:
        column = [*map(_heading, series.captions), *(spoken(sweep, cell) for cell in series.cells)]
        if len(blocks[-1]) > 1 and _width([*blocks[-1], column]) > WIDTH:
            blocks.append([first])
        blocks[-1].append(column)
    return list(map(_lines, blocks))


def _heading(caption: str) -> str:
    """The title names the setting, so "with" and "without" can stand alone."""
    return caption.split()[0] if caption.startswith(("with ", "without ")) else caption


def _width(columns: list[list[str]]) -> int:
    return sum(max(map(width_of, column)) + 2 for column in columns) - 2


def _lines(columns: list[list[str]]) -> list[str]:
    return aligned([list(map(printable, row)) for row in zip(*columns, strict=True)], left=0)


def sweep_markdown(sweep: Sweep) -> str:
    depth = len(sweep.series[0].captions)
    blocks = (block for table in _tables(sweep) for block in code_blocks(table, depth))
    return in_messages([styled(sweep.title, "**"), *blocks, *map(styled, sweep.gaps)]) + "\n"


def sweep_csv(sweep: Sweep) -> str:
    """Plain numbers: a chance from 0 to 1, or a distance in the sweep's units."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(guarded, (sweep.axis.label, *(series.label for series in sweep.series))))
    for index, value in enumerate(sweep.axis.values):
        cells = (series.cells[index] for series in sweep.series)
        writer.writerow([value, *("" if cell is None else number(sweep, cell) for cell in cells)])
    return out.getvalue()


def number(sweep: Sweep, cell: Fraction) -> float:
    if sweep.figure.is_distance:
        return plain_number(round(in_units(float(cell), sweep.units), 6))
    if sweep.figure.is_chance and cell < 1:
        return plain_number(min(float(cell), nextafter(1, 0)))
    return plain_number(float(cell))
