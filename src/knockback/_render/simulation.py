"""A simulation's report as a terminal table, Markdown, CSV or a chart."""

import csv
import io
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from msgspec import Struct

from knockback._lab.simulation.report import Report, VariantReport
from knockback._render.chart import line_chart
from knockback._render.markdown import code_blocks, in_messages, styled
from knockback._render.terminal import WIDTH, aligned, clipped, width_of, wrapped
from knockback._text.cells import guarded

_NAME_WIDTH = 24
_CHART_ROWS = 12
_BAR_WIDTH = 18
_CHARTED = 0.99  # of the fights; the rest would squeeze them into a corner

_NO_FIGURE = "-", "none won"
_FIGURES = {
    "draws": "Draws",
    "mean_rounds": "Rounds, mean",
    "median_rounds": "Rounds, median",
    "one_in_ten_rounds": "One in ten takes over",
    "mean_dice": "Dice rolled",
    "mean_throws": "Throws",
    "mean_actions_lost": "Actions lost getting back",
}


class FigureRow(Struct, frozen=True):
    """One figure in words: for each variant, its value and its 95% interval."""

    label: str
    cells: list[tuple[str, str]]


def _figures(variant: VariantReport) -> Iterator[tuple[str, str, tuple[float, ...]]]:
    """Each with its value and its interval, or with neither if no fight was won."""
    for side, share in variant.wins.items():
        yield "wins", f"Wins: {side}", (share, *variant.intervals.wins[side])
    for name, label in _FIGURES.items():
        interval = getattr(variant.intervals, name)
        yield name, label, (getattr(variant, name), *interval) if interval else ()


def rows_of(report: Report) -> list[FigureRow]:
    rows = []
    for across in zip(*map(_figures, report.variants), strict=True):
        name, label = across[0][:2]
        if name != "draws" or any(each.draws for each in report.variants):
            rows.append(
                FigureRow(
                    label, [_cell(name, *each[2]) if each[2] else _NO_FIGURE for each in across]
                )
            )
    return rows


def _cell(name: str, value: float, low: float, high: float) -> tuple[str, str]:
    if name in ("wins", "draws"):
        return f"{value:.1%}", f"{low * 100:.1f}-{high:.1%}"
    places = 1 if name.startswith("mean") else 0
    return f"{value:.{places}f}", f"{low:.{places}f}-{high:.{places}f}"


def _side_by_side(
    report: Report, corner: str, rows: list[list[str]], flush_left: bool = False
) -> list[list[str]]:
    """As many variants to a table as fit. A row is a label, and a cell for each variant."""
    names = [clipped(each.name, _NAME_WIDTH) for each in report.variants]
    for across in range(len(names), 0, -1):
        parts = (
            [[label, *cells[at : at + across]] for label, *cells in ([corner, *names], *rows)]
            for at in range(0, len(names), across)
        )
        tables = [aligned(part, left=len(part[0]) if flush_left else 1) for part in parts]
        if all(width_of(line) <= WIDTH for lines in tables for line in lines):
            break
    return tables


def _tables(report: Report) -> list[list[str]]:
    rows = rows_of(report)
    room = max(len(interval) for row in rows for _, interval in row.cells) + 2
    body = [
        [clipped(row.label, 28), *(f"{value} {f'({span})':<{room}}" for value, span in row.cells)]
        for row in rows
    ]
    return _side_by_side(report, "", body)


def _charted_rounds(report: Report) -> int:
    return max(
        bisect_left([*accumulate(each.lengths)], _CHARTED * sum(each.lengths)) + 1
        for each in report.variants
    )


def _bars(report: Report) -> list[list[str]]:
    if not any(each.lengths for each in report.variants):
        return []
    last = _charted_rounds(report)
    step = ceil(last / _CHART_ROWS)
    spans: list[tuple[str, slice]] = [
        (f"{at + 1}-{at + step}" if step > 1 else f"{at + 1}", slice(at, at + step))
        for at in range(0, last, step)
    ]
    if any(len(each.lengths) > spans[-1][1].stop for each in report.variants):
        spans[-1] = f"{spans[-1][1].start + 1}+", slice(spans[-1][1].start, None)
    shares = [
        [sum(each.lengths[span]) / each.fights for each in report.variants] for _, span in spans
    ]
    tallest = max(map(max, shares))
    body = [
        [label, *(f"{share:>4.0%} {'#' * round(share / tallest * _BAR_WIDTH)}" for share in row)]
        for (label, _), row in zip(spans, shares, strict=True)
    ]
    return _side_by_side(report, "Rounds", body, flush_left=True)


def small_print(report: Report) -> list[str]:
    fights = report.variants[0].fights
    return [
        *report.notes,
        f"Each variant played {fights:,} on the same dice, from seed {report.seed}. "
        "Counts are for one fight, and 95% intervals are in brackets.",
        " ".join(report.tactics),
    ]


def simulation_text(report: Report) -> str:
    parts = [
        [line for each in (report.headline, *report.caveats) for line in wrapped(each)],
        *_tables(report),
        *_bars(report),
        *map(wrapped, small_print(report)),
    ]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def simulation_markdown(report: Report) -> str:
    blocks = (block for table in (*_tables(report), *_bars(report)) for block in code_blocks(table))
    opening = styled(report.headline, "**"), *map(styled, report.caveats)
    return in_messages([*opening, *blocks, *map(styled, small_print(report))]) + "\n"


def simulation_csv(report: Report) -> str:
    """A row for each figure of each variant. Shares are from 0 to 1."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["Variant", "Fights", "Figure", "Value", "Low (95%)", "High (95%)"])
    for variant in report.variants:
        for _, label, numbers in _figures(variant):
            cells = [f"{each:.6g}" for each in numbers] or [""] * 3
            writer.writerow([guarded(variant.name), variant.fights, label, *cells])
    return out.getvalue()


def simulation_svg(report: Report) -> str:
    rounds = range(1, _charted_rounds(report) + 1)
    lines = {
        each.name: [sum(each.lengths[at - 1 : at]) / each.fights for at in rounds]
        for each in report.variants
    }
    return line_chart(
        "How long the fight takes", "Rounds", "Share of fights", rounds, lines, "chance"
    )


FORMATS = {
    "table": simulation_text,
    "csv": simulation_csv,
    "markdown": simulation_markdown,
    "svg": simulation_svg,
}
