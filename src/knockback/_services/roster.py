"""Keeping characters in the roster, and finding them there."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.table import game_named, read_sheet
from knockback._store import roster
from knockback._text.names import find, folded, quoted


def keep_in_roster(characters: Sequence[dict[str, Any]], force: bool) -> None:
    sheets: dict[tuple[str, str], Sheet] = {}
    for index, data in enumerate(characters):
        sheet = read_sheet(game_named(str(data.get("game", ""))), data, f"characters[{index}]")
        key = sheet.game, folded(sheet.name or "")
        if not key[1] or key in sheets:
            raise KnockbackError(
                f"Each character in the roster needs a name of its own, not {quoted(sheet.name)}.",
                f"characters[{index}].name",
            )
        sheets[key] = replace(sheet, id=None, at=None)
    roster.keep(list(sheets.values()), force)


def from_roster(name: str, game: str | None) -> Sheet:
    sheets = roster.characters(game)
    names = [sheet.name or "" for sheet in sheets]
    if game is None and sum(folded(each) == folded(name) for each in names) > 1:
        raise KnockbackError(f"Both games have a {quoted(name)}. Say which game.", "game")
    return sheets[find(name, names, "character in the roster")]


def forget(name: str, game: str | None) -> Sheet:
    roster.forget(sheet := from_roster(name, game))
    return sheet
