"""A character while it is being read, with all that had to be guessed or left out."""

from textwrap import shorten
from typing import Any

from msgspec.structs import replace

from knockback._engine.found import Found
from knockback._engine.ledger import Ledger, tidy_name, tidy_names
from knockback._engine.request import REMINDER_LIMIT
from knockback._errors import KnockbackError
from knockback._games.mm3.importers.doubts import contradictions
from knockback._games.mm3.importers.wording import SKILLS
from knockback._games.mm3.request import Attack, Character
from knockback._schema.checking import checked
from knockback._schema.fields import NAME_LIMIT, RANK_LIMIT, fields_of
from knockback._text.names import printable

# Short blocks often leave these out, and a punch needs none of them.
_SELDOM_USED = ("dexterity", "fortitude", "will")
_NEVER_GUESSED = ("dodge", "parry", "toughness")
_ROLLED_UNTRAINED = ("deception", "insight", "intimidation")
_MOST_SKILLS = 90


class Draft(Ledger):
    """The fields of a `Character`, unchecked so far."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.values: dict[str, Any] = {}
        self.attacks: list[Attack] = []
        self.made_of: dict[object, Attack] = {}  # by each power that went into one
        self.has_strength = True
        self.abilities: dict[str, int] = {}  # all that the source gives, kept on the sheet or not
        self.skills: dict[str, int] = {}
        self.defenses = ""  # the passage of the source that gives them
        self._reminders: list[str] = []
        if not name.strip():
            self.note("no name was found.")

    @property
    def strength(self) -> int:
        return int(self.values.get("strength", 0))

    def remind(self, text: str) -> None:
        """Keep what no ruling applies, for the GM to see when the character is the target."""
        self._reminders.append(shorten(printable(text), NAME_LIMIT, placeholder=" ..."))

    def add_skill(self, name: str, total: int) -> None:
        name = tidy_name(name.lower())
        skills = self.values if name in ("acrobatics", "athletics") else self.skills
        if len(skills) < _MOST_SKILLS and abs(total) <= RANK_LIMIT:
            skills[name] = max(total, skills.get(name, total))
        else:
            self.keep(f"{name} {total:+}")

    def mark_unread(self, field: str) -> None:
        label = _label(field)
        if field in _NEVER_GUESSED:
            self.ask(field, f"{label} could not be read. What is it?", self.defenses or label)
        else:
            note = self.routine_note if field in _SELDOM_USED else self.note
            note(f"{label} could not be read. Enter it yourself.")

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
            self.note(f"there is no room for a reminder of {tidy_names(extra)}.")
        self.values["reminders"] = [
            {"text": text, "when_targeted": True} for text in reminders[:REMINDER_LIMIT]
        ]
        ranks = {name: self.abilities.get(SKILLS[name], 0) for name in _ROLLED_UNTRAINED}
        self.values["skills"] = {name: rank for name, rank in ranks.items() if rank} | self.skills
        for doubt in contradictions(self.values, self.abilities.get("stamina"), self.questions):
            passage = doubt.field == "toughness" and self.defenses
            self.ask(doubt.field, doubt.text, passage or _label(doubt.field))
        try:
            character = checked({**self.values, "name": self.name}, Character)
        except KnockbackError as error:
            raise self.refusal(error.message) from None
        return self.found(replace(character, attacks=tuple(self.attacks)))


def _label(field: str) -> str:
    return fields_of(Character)[field].label
