"""A character's notes, questions and unused text, gathered while any game's reader reads it."""

from collections.abc import Iterable
from textwrap import wrap

from msgspec.structs import replace

from knockback._engine.accounts import Account, Choice, SheetQuestion, Source
from knockback._engine.found import Found
from knockback._engine.request import OTHER_TRAIT_LIMIT, OTHER_TRAITS_LIMIT, Sheet
from knockback._errors import KnockbackError
from knockback._schema.fields import NAME_LIMIT
from knockback._text.names import listed, printable

_NAMES_IN_A_NOTE = 10
_QUOTED = 60


class Ledger:
    """A reader fills `source` with its lines, and `unread` with passages that it passes over."""

    def __init__(self, name: str) -> None:
        self.name = tidy_name(name) or "Unnamed"
        self.source: list[str] = []
        self.unread: list[str] = []
        self.notable: dict[str, list[str]] = {}
        self.questions: dict[str, tuple[SheetQuestion, str]] = {}
        self._kept: list[str] = []
        self._notes: list[str] = []
        self._routine_notes: list[str] = []

    def note(self, sentence: str) -> None:
        self._notes.append(f"{self.name}: {sentence}")

    def routine_note(self, sentence: str) -> None:
        """A guess that most sheets need, and that would bury the notes that matter."""
        self._routine_notes.append(f"{self.name}: {sentence}")

    def keep(self, text: str, looks_like: str | None = None) -> None:
        """Put what no rule uses on the sheet. A note names it if it `looks_like` something."""
        self._kept += as_other_traits(text)
        self.unread.append(text)
        if looks_like:
            self.notable.setdefault(looks_like, []).append(text)

    def ask(self, field: str, text: str, passage: str, choices: Iterable[Choice] = ()) -> None:
        """`passage` is the part of the source that the question is about."""
        self.questions.setdefault(field, (SheetQuestion(field, text, tuple(choices)), passage))

    def refusal(self, sentence: str) -> KnockbackError:
        """The error for a sheet that is unsafe to import at all."""
        return KnockbackError(f"{self.name}: {sentence}")

    def found(self, *sheets: Sheet) -> Found:
        """The report on the sheet, or on each member of a group."""
        for kind, texts in self.notable.items():
            short = (text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..." for text in texts)
            names = tidy_names(f'"{text}"' for text in short)
            self.note(f"kept only as text, though it looks like {kind}: {names}.")
        kept = tuple(dict.fromkeys(self._kept))
        if extra := kept[OTHER_TRAITS_LIMIT:]:
            self.note(f"there is no room on the sheet for {tidy_names(extra)}.")
        source = Source(self.source)
        asked = (replace(each, line=source.line_of(at)) for each, at in self.questions.values())
        account = Account(source.marked(self.unread[: 2 * OTHER_TRAITS_LIMIT]), tuple(asked))
        notes, routine = (tuple(dict.fromkeys(each)) for each in (self._notes, self._routine_notes))
        return Found(notes=notes, routine_notes=routine).with_cast(
            (replace(sheet, other_traits=kept[:OTHER_TRAITS_LIMIT]), account) for sheet in sheets
        )


def as_other_traits(text: str) -> list[str]:
    """On one line and safe to print, in as many entries as its length needs."""
    text = printable(" ".join(text.split()))
    return wrap(text, OTHER_TRAIT_LIMIT) if len(text) > OTHER_TRAIT_LIMIT else [text]


def tidy_name(name: str) -> str:
    """A name on one line, safe to print and short enough to keep."""
    return printable(" ".join(name.split())[:NAME_LIMIT])


def tidy_names(names: Iterable[str]) -> str:
    """Names for a note, which stays short however many there are."""
    tidy = [*map(tidy_name, dict.fromkeys(names))]
    rest = len(tidy) - _NAMES_IN_A_NOTE
    return listed([*tidy[:_NAMES_IN_A_NOTE], f"{rest:,} more"] if rest > 1 else tidy)
