"""A character while it is being read, with all that had to be guessed or left out."""

from collections.abc import Callable, Iterable
from textwrap import shorten, wrap
from typing import Any, TypeVar

import msgspec

from knockback._engine.accounts import Account, Choice, SheetQuestion, Source
from knockback._engine.found import Found, merged
from knockback._engine.request import OTHER_TRAIT_LIMIT, OTHER_TRAITS_LIMIT, REMINDER_LIMIT
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.doubts import contradictions
from knockback._games.mm3.importers.wording import SKILLS
from knockback._games.mm3.request import Attack, Character
from knockback._schema.checking import checked
from knockback._schema.fields import NAME_LIMIT, RANK_LIMIT, fields_of
from knockback._text.names import listed, printable

T = TypeVar("T")

# Short blocks often leave these out, and a punch needs none of them.
_SELDOM_USED = ("dexterity", "fortitude", "will")

_NEVER_GUESSED = ("dodge", "parry", "toughness")
_ROLLED_UNTRAINED = ("deception", "insight", "intimidation")
_MOST_SKILLS = 90
_NAMES_IN_A_NOTE = 10
_QUOTED = 60


class Draft:
    """The fields of a `Character`, unchecked so far, and the account of their source."""

    def __init__(self, name: str) -> None:
        self.name = tidy_name(name) or "Unnamed"
        self.values: dict[str, Any] = {}
        self.attacks: list[Attack] = []
        self.has_strength = True
        self.abilities: dict[str, int] = {}  # all that the source gives, kept on the sheet or not
        self.skills: dict[str, int] = {}
        self.source: list[str] = []
        self.defenses = ""  # the passage of the source that gives them
        self.unread: list[str] = []
        self.notable: dict[str, list[str]] = {}  # what is kept as text, by what it looks like
        self._kept: list[str] = []
        self._questions: dict[str, tuple[SheetQuestion, str]] = {}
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

    def keep(self, text: str) -> None:
        """Put what no rule uses on the sheet as it was written."""
        text = printable(" ".join(text.split()))
        self._kept += wrap(text, OTHER_TRAIT_LIMIT) if len(text) > OTHER_TRAIT_LIMIT else [text]
        self.unread.append(text)

    def ask(self, field: str, text: str, passage: str, choices: Iterable[Choice] = ()) -> None:
        """`passage` is the part of the source that the question is about."""
        self._questions.setdefault(field, (SheetQuestion(field, text, tuple(choices)), passage))

    def add_skill(self, name: str, total: int) -> None:
        name = tidy_name(name.lower())
        if name in ("acrobatics", "athletics"):
            self.values[name] = max(total, self.values.get(name, total))
        elif len(self.skills) < _MOST_SKILLS and abs(total) <= RANK_LIMIT:
            self.skills[name] = max(total, self.skills.get(name, total))
        else:
            self.keep(f"{name} {total:+}")

    def refusal(self, sentence: str) -> KnockbackError:
        """The error for a sheet that is unsafe to import at all."""
        return KnockbackError(f"{self.name}: {sentence}")

    def mark_unread(self, field: str) -> None:
        if field in _NEVER_GUESSED:
            self.ask(
                field,
                f"{_label(field)} could not be read. What is it?",
                self.defenses or _label(field),
            )
            return
        note = self.routine_note if field in _SELDOM_USED else self.note
        note(f"{_label(field)} could not be read. Enter it yourself.")

    def mark_absent(self, field: str, rank: int = 0) -> None:
        """A ghost has no Strength, which is not the same as Strength 0."""
        self.values[field] = rank
        if field == "strength":
            self.has_strength = False
        if field in ("fortitude", "will"):
            self.remind(f"Has no {_label(field)} rank")
        note = self.routine_note if field in _SELDOM_USED else self.note
        note(f"the sheet has no {_label(field)} rank, so it is entered as {rank}.")

    def finish(self) -> Found:
        reminders = [*dict.fromkeys(self._reminders)]
        if extra := reminders[REMINDER_LIMIT:]:
            self.note(f"there is no room for a reminder of {some_of(extra)}.")
        self.values["reminders"] = [
            {"text": text, "when_targeted": True} for text in reminders[:REMINDER_LIMIT]
        ]
        for kind, texts in self.notable.items():
            short = (text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..." for text in texts)
            names = some_of(f'"{text}"' for text in short)
            self.note(f"kept only as text, though it looks like {kind}: {names}.")
        kept = [*dict.fromkeys(self._kept)]
        if extra := kept[OTHER_TRAITS_LIMIT:]:
            self.note(f"there is no room on the sheet for {some_of(extra)}.")
        self.values["other_traits"] = kept[:OTHER_TRAITS_LIMIT]
        untrained = {name: self.abilities.get(SKILLS[name], 0) for name in _ROLLED_UNTRAINED}
        self.values["skills"] = {
            name: rank for name, rank in untrained.items() if rank
        } | self.skills
        for doubt in contradictions(self.values, self.abilities.get("stamina")):
            if "toughness" not in self._questions:
                passage = doubt.field == "toughness" and self.defenses
                self.ask(doubt.field, doubt.text, passage or _label(doubt.field))
        try:
            character = checked({**self.values, "name": self.name}, Character)
        except KnockbackError as error:
            raise self.refusal(error.message) from None
        armed = msgspec.structs.replace(character, attacks=tuple(self.attacks))
        return Found(
            characters=(armed,),
            notes=tuple(dict.fromkeys(self._notes)),
            routine_notes=tuple(dict.fromkeys(self._routine_notes)),
            accounts=(self._account(),),
        )

    def _account(self) -> Account:
        source = Source(self.source)
        questions = (
            msgspec.structs.replace(question, line=source.line_of(passage))
            for question, passage in self._questions.values()
        )
        return Account(source.marked(self.unread[: 2 * OTHER_TRAITS_LIMIT]), tuple(questions))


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
    skipped = Found(notes=tuple(f"Skipped a character. {error}" for error in refusals))
    return merged([skipped, *results])


def _label(field: str) -> str:
    return fields_of(Character)[field].label
