"""Odds as tables of bars."""

from fractions import Fraction

from knockback._games.comparison import Row, columns
from knockback._render.terminal import WIDTH, padded
from knockback._text.units import percent, spoken_distance

_EIGHTHS = " ▏▎▍▌▋▊▉"
_PERCENT_WIDTH = 5


def bar(chance: Fraction, width: int, blocks: bool) -> str:
    """A bar that is empty only for the impossible. Without `blocks`, it is plain ASCII."""
    if not blocks:
        return "#" * max(chance > 0, round(chance * width))
    whole, part = divmod(max(chance > 0, round(chance * width * 8)), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def reach(row: Row) -> str:
    return spoken_distance(row.throws[-1].travelled_ft, row.request.units)


def comparison_cells(rows: list[Row], best: str | None) -> list[list[str]]:
    shown = columns(rows)
    return [["Choice", "Distance", *shown.values()]] + [
        [
            row.label + (" (best)" if row.label == best else ""),
            reach(row),
            *(percent(row.summary[name]) for name in shown),
        ]
        for row in rows
    ]


def comparison_lines(rows: list[Row], best: str | None, blocks: bool) -> list[str]:
    """A line a row."""
    shown = columns(rows)
    # Laid out here, since a table library would take longer to import than the odds to work out.
    labels = ["", *(f"{'*' if row.label == best else ' '} {row.short}" for row in rows)]
    reaches = ["Distance", *map(reach, rows)]
    left, right = (max(map(len, column)) for column in (labels, reaches))
    starts = [f"{label:<{left}} {far:>{right}}" for label, far in zip(labels, reaches, strict=True)]
    room = (WIDTH - len(starts[0])) // len(shown)
    headings = (padded(f" {_heading(label, room - 1)}", room) for label in shown.values())
    lines = [starts[0] + "".join(headings)]
    for start, row in zip(starts[1:], rows, strict=True):
        chances = (row.summary[name] for name in shown)
        lines.append(start + "".join(padded(_gauge(each, room, blocks), room) for each in chances))
    return [line.rstrip() for line in lines]


def _heading(label: str, room: int) -> str:
    """`Hits obstacle` as `Obstacle`, and one long word as its first five letters."""
    word = label.split()[-1].capitalize()
    return word if len(word) < room else f"{word[:5]}."


def _gauge(chance: Fraction, room: int, blocks: bool) -> str:
    return f"{percent(chance):>{_PERCENT_WIDTH}} {bar(chance, room - _PERCENT_WIDTH - 1, blocks)}"


def chance_lines(chances: dict[str, Fraction], blocks: bool) -> list[str]:
    width = max(18, *map(len, chances))
    return [
        f"  {label:<{width}}{_gauge(chance, 50, blocks)}".rstrip()
        for label, chance in chances.items()
    ]
