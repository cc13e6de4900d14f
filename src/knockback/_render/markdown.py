"""Markdown for Discord and forums."""

import re
from collections.abc import Iterable, Sequence

from knockback._engine.answers import Step
from knockback._render.ruling import citation
from knockback._text.names import printable

_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]")
_MENTION_OR_LINK = re.compile(r"(?<=@)|(?<=:)(?=//)")


def escaped(text: str) -> str:
    """Text that is no markup, no link and pings nobody."""
    defused = _MENTION_OR_LINK.sub("\N{ZERO WIDTH SPACE}", printable(text))
    return _MARKUP.sub(r"\\\g<0>", defused)


def ruling_markdown(headline: str, steps: Iterable[Step]) -> str:
    points = [f"- {escaped(step.text)} *({citation(step)})*" for step in steps]
    return "\n".join([f"**{escaped(headline)}**", *([""] if points else []), *points])


def table_markdown(rows: Sequence[Sequence[str]]) -> str:
    header, *body = ([escaped(cell) for cell in row] for row in rows)
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))
