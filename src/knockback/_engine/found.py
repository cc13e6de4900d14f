"""What an importer hands back."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from knockback._engine.request import Sheet
from knockback._space.things import Wall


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


class Found(Struct, frozen=True):
    """All that a file gave, and what was guessed or skipped, one sentence each.

    `notes` need the GM's eye. `routine_notes` are the guesses that most files need.
    """

    characters: tuple[Sheet, ...] = ()
    map: FoundMap | None = None
    notes: tuple[str, ...] = ()
    routine_notes: tuple[str, ...] = ()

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
        characters = msgspec.to_builtins(self.characters)
        return {
            "characters": characters,
            "map": layout,
            "notes": [*self.notes, *self.routine_notes],
            "routine_notes": list(self.routine_notes),
        }


def merged(parts: Sequence[Found]) -> Found:
    """The characters and the notes of several reports, as one."""
    return Found(
        characters=tuple(character for part in parts for character in part.characters),
        notes=tuple(note for part in parts for note in part.notes),
        routine_notes=tuple(note for part in parts for note in part.routine_notes),
    )
