"""What an import made of one character's source: what it did not read, and what it must ask."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._schema.fields import fields_of
from knockback._text.names import listed, printable

_WORD = re.compile(r"[^\W_]+")


class Choice(Struct, frozen=True):
    """One way to read what is in doubt. `changes` are by path, as `SheetQuestion.field` is."""

    name: str
    says: str
    changes: dict[str, Any]


class SheetQuestion(Struct, frozen=True):
    """What only the GM can settle, by a value for `field` or by one of the `choices`.

    `field` is a path such as `toughness` or `attacks[0].damage`. One that names no field of the
    sheet takes only its choices. `line` counts the lines of the character's source from 0.
    """

    field: str
    text: str
    choices: tuple[Choice, ...] = ()
    line: int | None = None

    def worded(self, name: str | None) -> str:
        ways = listed((f'"{each.name}" ({each.says})' for each in self.choices), "or")
        return printable(f"{name or 'Unnamed'}: {self.text}" + (ways and f" Choose {ways}."))


def choice_between(first: Sheet, others: Iterable[tuple[str, Sheet]]) -> tuple[Choice, ...]:
    """A first reading "as read", and each other reading that gives the rules another value."""
    values, fields = msgspec.to_builtins(first), fields_of(type(first))

    def worded(changes: dict[str, Any]) -> str:
        numbers = [f"{fields[e].label} {to}" for e, to in changes.items() if isinstance(to, int)]
        return ", ".join(numbers or [f"its {name}" for name in changes])

    choices: dict[str, Choice] = {}
    for name, other in others:
        read = msgspec.to_builtins(replace(other, name=first.name, other_traits=first.other_traits))
        if changes := {field: to for field, to in read.items() if to != values[field]}:
            name += f" #{len(choices) + 1}" * bool(choices)
            choices.setdefault(repr(changes), Choice(name, worded(changes), changes))
    as_read = {field: values[field] for each in choices.values() for field in each.changes}
    return (Choice("as read", worded(as_read), {}), *choices.values()) if choices else ()


class Line(Struct, frozen=True, gc=False):
    """A line of the source, and the parts of it that no rule will use."""

    text: str
    unread: tuple[str, ...] = ()


class Account(Struct, frozen=True):
    """`totals` says what each of the character's attacks comes to."""

    source: tuple[Line, ...] = ()
    questions: tuple[SheetQuestion, ...] = ()
    totals: tuple[str, ...] = ()


class Source:
    """Lines in which a passage is found by its words, however a reader has tidied it since."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = [*map(printable, lines)]
        self._numbers = {line: at for at, line in enumerate(self._lines)}

    def line_of(self, passage: str) -> int | None:
        return next((at for at, _ in self._places(passage)), None)

    def marked(self, unread: Iterable[str]) -> tuple[Line, ...]:
        parts: defaultdict[int, list[str]] = defaultdict(list)
        for passage in dict.fromkeys(unread):
            for at, part in self._places(passage):
                parts[at].append(part)
        return tuple(Line(text, tuple(parts.get(at, ()))) for at, text in enumerate(self._lines))

    def _places(self, passage: str) -> Iterator[tuple[int, str]]:
        if (at := self._numbers.get(passage)) is not None:
            yield at, passage
        elif words := _WORD.findall(passage):
            spans: dict[int, tuple[int, int]] = {}
            for at, word in self._matching(words):
                spans[at] = spans.get(at, word.span())[0], word.end()
            yield from ((at, self._lines[at][start:end]) for at, (start, end) in spans.items())

    def _matching(self, wanted: Sequence[str]) -> list[tuple[int, re.Match[str]]]:
        """A passage that a page's end or a table's columns have broken is found by halves."""
        words, joined = self._index
        if (start := joined.find(f" {' '.join(wanted).lower()} ")) >= 0:
            first = joined.count(" ", 0, start)
            return words[first : first + len(wanted)]
        half = len(wanted) // 2
        return self._matching(wanted[:half]) + self._matching(wanted[half:]) if half > 1 else []

    @cached_property
    def _index(self) -> tuple[list[tuple[int, re.Match[str]]], str]:
        words = [(at, word) for at, line in enumerate(self._lines) for word in _WORD.finditer(line)]
        return words, f" {' '.join(word[0] for _, word in words).lower()} "
