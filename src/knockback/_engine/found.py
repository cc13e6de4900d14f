"""What an importer hands back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.accounts import Account, SheetQuestion
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._schema.checking import checked
from knockback._space.things import Wall

T = TypeVar("T")


class FoundMap(Struct, frozen=True):
    """A map in feet, measured from its picture's top left corner.

    Where the file has several floors, `floors` names them from the lowest, and `floor` is this one.
    """

    width_ft: float
    height_ft: float
    grid_ft: float
    walls: tuple[Wall, ...]
    picture: bytes | None = None
    floors: tuple[str, ...] = ()
    floor: str | None = None


class _Asked(SheetQuestion, frozen=True):
    character: int = 0


class Found(Struct, frozen=True):
    """All that a file gave, and what was guessed or skipped, one sentence each.

    `notes` need the GM's eye. `routine_notes` are the guesses that most files need. `accounts`
    follow the order of `characters`, and are left out for a file that needed no interpreting.
    """

    characters: tuple[Sheet, ...] = ()
    map: FoundMap | None = None
    notes: tuple[str, ...] = ()
    routine_notes: tuple[str, ...] = ()
    accounts: tuple[Account, ...] = ()

    @property
    def cast(self) -> list[tuple[Sheet, Account]]:
        accounts = [*self.accounts, *[Account()] * (len(self.characters) - len(self.accounts))]
        return [*zip(self.characters, accounts, strict=True)]

    @property
    def questions(self) -> list[str]:
        """Each open question as a sentence."""
        return [each.worded(sheet.name) for sheet, its in self.cast for each in its.questions]

    def with_cast(self, cast: Iterable[tuple[Sheet, Account]]) -> "Found":
        pairs = [*cast]
        sheets, accounts = tuple(pair[0] for pair in pairs), tuple(pair[1] for pair in pairs)
        return replace(self, characters=sheets, accounts=accounts)

    def noting(self, note: str) -> "Found":
        return replace(self, notes=(note, *self.notes))

    def still_asked(self, questions: object) -> "Found":
        """With the `questions` of `to_dict`, for a report that is imported in its turn."""
        asked = defaultdict(list)
        for each in checked(questions, list[_Asked], "questions"):
            asked[each.character].append(SheetQuestion(each.field, each.text, each.choices))
        accounts = (Account(questions=tuple(asked[at])) for at in range(len(self.characters)))
        return replace(self, accounts=tuple(accounts))

    def to_dict(self) -> dict[str, Any]:
        """The contract's report, which leaves the picture out."""
        layout = self.map and {
            "width_ft": self.map.width_ft,
            "height_ft": self.map.height_ft,
            "grid_ft": self.map.grid_ft,
            "walls": msgspec.to_builtins(self.map.walls),
            "has_picture": self.map.picture is not None,
            "floors": list(self.map.floors),
            "floor": self.map.floor,
        }
        accounts = [account for _, account in self.cast]
        return {
            "characters": msgspec.to_builtins(self.characters),
            "map": layout,
            "questions": [
                {"character": index, **msgspec.to_builtins(question)}
                for index, account in enumerate(accounts)
                for question in account.questions
            ],
            "notes": [*self.questions, *self.notes, *self.routine_notes],
            "routine_notes": list(self.routine_notes),
            "sources": [msgspec.to_builtins(account.source) for account in accounts],
            "totals": [list(account.totals) for account in accounts],
        }


def read_each(
    sources: Iterable[T], read: Callable[[T], Found], skipped: str = "Skipped a character."
) -> Found:
    """Several sources as one report. A refused one becomes a note, unless all are refused."""
    parts, refusals = [], []
    for source in sources:
        try:
            parts.append(read(source))
        except KnockbackError as error:
            refusals.append(error)
    if not parts:
        raise refusals[0] if refusals else KnockbackError("There is no character in this file.")
    return merged([Found(notes=tuple(f"{skipped} {error}" for error in refusals)), *parts])


def merged(parts: Sequence[Found]) -> Found:
    """The characters and the notes of several reports, as one."""
    return Found(
        notes=tuple(note for part in parts for note in part.notes),
        routine_notes=tuple(note for part in parts for note in part.routine_notes),
    ).with_cast(member for part in parts for member in part.cast)
