"""Telling the inside of brackets from the outside, in text whose brackets may not balance."""

import re

_BRACKET = re.compile(r"[()]")


def masked(text: str) -> str:
    """`text`, at the same length, with `_` for all that is inside a closed pair of brackets."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.start()))
    parts: list[str] = []
    position = 0
    for start, end in spans:
        parts += text[position:start], "_" * (end - start)
        position = end
    return "".join(parts) + text[position:]
