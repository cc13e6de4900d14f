"""Markdown for Discord and forums, in messages that Discord takes and draws."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from knockback._engine.answers import Step
from knockback._render.ruling import citation
from knockback._render.terminal import aligned
from knockback._text.names import printable

MESSAGE_LIMIT = 2000
NEXT_MESSAGE = "\n\n--- next message ---\n\n"

_LINE_LIMIT = 900  # escaped, it may be twice as long
_BLOCK_LIMIT = 1600  # leaves room for a heading
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+]")
_NUMBERING = re.compile(r"^(\d+)([.)])(?= |$)")
_MENTION_OR_LINK = re.compile(r"(?<=@)|(?<=:)(?=//)")
_ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def escaped(text: str) -> str:
    """Text that is no markup, no list and no link, and pings nobody."""
    defused = _MENTION_OR_LINK.sub(_ZERO_WIDTH, printable(text).strip())
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", defused))


def styled(text: str, mark: str = "") -> str:
    """Escaped text between marks such as `**`, in lines that each fit a message."""
    lines = textwrap.wrap(text, _LINE_LIMIT, break_on_hyphens=False)
    return "\n".join(f"{mark}{escaped(line)}{mark}" for line in lines)


def ruling_paragraphs(headline: str, steps: Iterable[Step]) -> str:
    points = "\n".join(f"- {styled(step.text)} *({citation(step)})*" for step in steps)
    return f"{styled(headline, '**')}\n\n{points}".strip()


def ruling_markdown(headline: str, steps: Iterable[Step]) -> str:
    return in_messages([ruling_paragraphs(headline, steps)])


def table_markdown(rows: Sequence[Sequence[str]]) -> str:
    return in_messages(code_blocks(aligned([list(map(printable, row)) for row in rows])))


def code_blocks(lines: Sequence[str], heading_lines: int = 1) -> list[str]:
    """A table, since Discord draws no other kind. Each block repeats the heading."""
    safe = [re.sub("(?<=[`@])", _ZERO_WIDTH, line) for line in lines]
    heading = "\n".join(safe[:heading_lines])
    bodies = _packed(safe[heading_lines:], "\n", _BLOCK_LIMIT - _length(heading))
    return [f"```\n{heading}\n{body}\n```" for body in bodies]


def fits(text: str) -> bool:
    return _length(text) <= MESSAGE_LIMIT


def in_messages(parts: Iterable[str]) -> str:
    """As many whole parts to a message as fit. A part that fits none is cut between lines."""
    pieces = (piece for part in parts for piece in _packed(part.split("\n"), "\n", MESSAGE_LIMIT))
    return NEXT_MESSAGE.join(_packed(map(str.strip, pieces), "\n\n", MESSAGE_LIMIT))


def _packed(pieces: Iterable[str], joint: str, limit: int) -> Iterator[str]:
    pack: list[str] = []
    size = 0
    for piece in pieces:
        if pack and size + _length(piece) > limit:
            yield joint.join(pack)
            pack, size = [], 0
        pack.append(piece)
        size += _length(piece + joint)
    yield joint.join(pack)


def _length(text: str) -> int:
    """As a browser counts, to which most emoji are two characters."""
    return len(text.encode("utf-16-le")) // 2
