"""Keeping characters in the roster, and finding them there."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, NotFoundError
from knockback._games.registry import game_named, read_sheet, rested
from knockback._services.portraits import portraits_of
from knockback._store import roster
from knockback._store.store import Store
from knockback._text.names import find, folded, quoted, suggestion

in_roster = roster.characters


def keep_in_roster(
    store: Store, characters: Sequence[dict[str, Any]], force: bool, replaces: str | None = None
) -> None:
    """`replaces` is the former name of one character that was edited."""
    if replaces is not None and len(characters) != 1:
        raise KnockbackError("replaces needs exactly one character to take its place.", "replaces")
    sheets: dict[tuple[str, str], Sheet] = {}
    for index, data in enumerate(characters):
        sheet = read_sheet(game_named(str(data.get("game", ""))), data, f"characters[{index}]")
        key = roster.key_of(sheet)
        if not key[1] or key in sheets:
            raise KnockbackError(
                f"Each character in the roster needs a name of its own, not {quoted(sheet.name)}.",
                f"characters[{index}].name",
            )
        sheets[key] = _out_of_the_fight(sheet)
    # A spreadsheet has no pictures, so one that is brought in again takes none away.
    for old in roster.characters(store) if force and replaces is None else ():
        if (new := sheets.get(key := roster.key_of(old))) and not new.portrait:
            sheets[key] = replace(new, portrait=old.portrait)
    roster.keep(store, [*sheets.values()], force, replaces, portraits_of(store, sheets.values()))


def _out_of_the_fight(sheet: Sheet) -> Sheet:
    """Only a fight gives a sheet an id. What befell it there stays there."""
    if sheet.id is not None:
        sheet = replace(rested(sheet), id=None, hidden=False, revealed=False, group=None)
    return replace(sheet, at=None)


def from_roster(store: Store, name: str, game: str | None) -> Sheet:
    """By its name, or any clear beginning of it."""
    sheets = roster.characters(store, game)
    return _called(name, sheets) or sheets[find(name, _names(sheets), "character in the roster")]


def named_in_full(store: Store, name: str, game: str | None) -> Sheet:
    """Only by its whole name: "Thug" may be gone already, and must not stand for "Thug Boss"."""
    sheets = roster.characters(store, game)
    if (sheet := _called(name, sheets)) is None:
        hint = suggestion(name, _names(sheets))
        raise NotFoundError(f"No character in the roster is called {quoted(name)}. {hint}")
    return sheet


def forget(store: Store, name: str, game: str | None) -> Sheet:
    roster.forget(store, sheet := named_in_full(store, name, game))
    return sheet


def _called(name: str, sheets: list[Sheet]) -> Sheet | None:
    namesakes = [sheet for sheet in sheets if folded(sheet.name or "") == folded(name)]
    if len(namesakes) > 1:
        raise KnockbackError(f"More than one game has a {quoted(name)}. Say which game.", "game")
    return next(iter(namesakes), None)


def _names(sheets: list[Sheet]) -> list[str]:
    return [sheet.name or "" for sheet in sheets]
