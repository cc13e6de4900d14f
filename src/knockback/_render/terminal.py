"""Laying text out for a terminal of 80 columns."""

import textwrap
from collections.abc import Sequence

from knockback._text.names import printable

WIDTH = 80


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth  # slow to import, and most rulings are plain ASCII

    return wcwidth.width(text)


def wrapped(text: str, prefix: str = "") -> list[str]:
    """Lines that fit, the first after `prefix` and the rest indented to match."""
    text, room = printable(text), max(20, WIDTH - width_of(prefix))
    if text.isascii():
        lines = textwrap.wrap(text, room, break_on_hyphens=False)
    else:
        import wcwidth

        lines = wcwidth.wrap(text, room)
    indent = " " * width_of(prefix)
    return [(indent if index else prefix) + line for index, line in enumerate(lines or [""])]


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int) -> str:
    text = printable(text)
    if width_of(text) <= width:
        return text
    while width_of(text) > width - 3:
        text = text[:-1]
    return text + "..."


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """Rows as columns. The first `left` columns align left, and the rest right."""
    from tabulate import simple_separated_format, tabulate  # slow to import

    return tabulate(
        rows,
        tablefmt=simple_separated_format("  "),
        stralign="right",
        colalign=["left"] * left,
        disable_numparse=True,
        preserve_whitespace=True,
    ).split("\n")
