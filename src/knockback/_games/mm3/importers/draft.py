"""A character while it is being read, with all that had to be guessed or left out."""

from collections.abc import Callable, Iterable
from textwrap import shorten
from typing import Any, TypeVar

import msgspec

from knockback._engine.found import Found
from knockback._engine.request import REMINDER_LIMIT
from knockback._errors import KnockbackError
from knockback._games.mm3.request import Attack, Character
from knockback._schema.checking import checked
from knockback._schema.fields import NAME_LIMIT, fields_of
from knockback._text.names import listed, printable

T = TypeVar("T")

# Short blocks often leave these out, and a punch needs none of them.
SELDOM_USED = ("dexterity", "fortitude", "will")

_NAMES_IN_A_NOTE = 10


class Draft:
    """The fields of a `Character`, unchecked so far."""

    def __init__(self, name: str) -> None:
        self.name = tidy_name(name) or "Unnamed"
        self.values: dict[str, Any] = {}
        self.attacks: list[Attack] = []
        self.has_strength = True
        self._reminders: list[str] = []
        self._notes: list[str] = []
        self._routine_notes: list[str] = []
        if not name.strip():
            self.note("no name was found.")

    @property
    def strength(self) -> int:
        return int(self.values.get("strength", 0))

    def note(self, sentence: str) -> None:
        self._notes.append(f"{self.name}: {sentence}")

    def routine_note(self, sentence: str) -> None:
        """A guess that most sheets need, and that would bury the notes that matter."""
        self._routine_notes.append(f"{self.name}: {sentence}")

    def remind(self, text: str) -> None:
        """Keep what no ruling applies, for the GM to see when the character is the target."""
        self._reminders.append(shorten(printable(text), NAME_LIMIT, placeholder=" ..."))

    def refusal(self, sentence: str) -> KnockbackError:
        """The error for a sheet that is unsafe to import at all."""
        return KnockbackError(f"{self.name}: {sentence}")

    def mark_unread(self, field: str) -> None:
        note = self.routine_note if field in SELDOM_USED else self.note
        note(f"{_label(field)} could not be read. Enter it yourself.")

    def mark_absent(self, field: str, rank: int = 0) -> None:
        """A ghost has no Strength, which is not the same as Strength 0."""
        self.values[field] = rank
        if field == "strength":
            self.has_strength = False
        if field in ("fortitude", "will"):
            self.remind(f"Has no {_label(field)} rank")
        note = self.routine_note if field in SELDOM_USED else self.note
        note(f"the sheet has no {_label(field)} rank, so it is entered as {rank}.")

    def finish(self) -> Found:
        reminders = [*dict.fromkeys(self._reminders)]
        if extra := reminders[REMINDER_LIMIT:]:
            self.note(f"there is no room for a reminder of {some_of(extra)}.")
        self.values["reminders"] = [
            {"text": text, "when_targeted": True} for text in reminders[:REMINDER_LIMIT]
        ]
        try:
            character = checked({**self.values, "name": self.name}, Character)
        except KnockbackError as error:
            raise self.refusal(error.message) from None
        armed = msgspec.structs.replace(character, attacks=tuple(self.attacks))
        return Found(
            characters=(armed,),
            notes=tuple(dict.fromkeys(self._notes)),
            routine_notes=tuple(dict.fromkeys(self._routine_notes)),
        )


def tidy_name(name: str) -> str:
    """A name on one line, safe to print and short enough to keep."""
    return printable(" ".join(name.split())[:NAME_LIMIT])


def some_of(names: Iterable[str]) -> str:
    """Names for a note, which stays short however many there are."""
    tidy = [*map(tidy_name, dict.fromkeys(names))]
    rest = len(tidy) - _NAMES_IN_A_NOTE
    return listed([*tidy[:_NAMES_IN_A_NOTE], f"{rest:,} more"] if rest > 1 else tidy)


def read_each(sheets: Iterable[T], read: Callable[[T], Found]) -> Found:
    """Several sheets as one report. A refused sheet becomes a note, unless all are refused."""
    results: list[Found] = []
    refusals: list[KnockbackError] = []
    for sheet in sheets:
        try:
            results.append(read(sheet))
        except KnockbackError as error:
            refusals.append(error)
    if not results:
        raise refusals[0] if refusals else KnockbackError("There is no character in this file.")
    return Found(
        characters=tuple(character for found in results for character in found.characters),
        notes=(
            *(f"Skipped a character. {error}" for error in refusals),
            *(note for found in results for note in found.notes),
        ),
        routine_notes=tuple(note for found in results for note in found.routine_notes),
    )


def _label(field: str) -> str:
    return fields_of(Character)[field].label
