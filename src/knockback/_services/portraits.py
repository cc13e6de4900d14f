"""Characters' portraits. A sheet holds only the id, and the picture is kept once beside it.

An id is a digest of its picture, so one that is wanted can be taken from wherever it is kept.
"""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._errors import NotFoundError, StorageError
from knockback._fight import action_types
from knockback._fight.state import picture_id
from knockback._store import fights_folder, roster
from knockback._store.fights_folder import open_fight
from knockback._store.store import Store
from knockback._text.pictures import check_picture

PORTRAIT_LIMIT_MB = 1


def portraits_of(store: Store, sheets: Iterable[Sheet]) -> list[bytes]:
    return _found(store, {sheet.portrait for sheet in sheets})


def portraits_for(store: Store, action: action_types.Action) -> list[bytes]:
    """Those of the characters that it brings in or changes."""
    sheets = action.characters if isinstance(action, action_types.Add) else []
    sheets = [action.changes] if isinstance(action, action_types.Edit) else sheets
    return _found(store, {key for each in sheets if isinstance(key := each.get("portrait"), str)})


def _found(store: Store, keys: Iterable[str | None]) -> list[bytes]:
    """One that is nowhere is left out, and its character is drawn with initials."""
    wanted = {key for key in keys if key}
    found = roster.pictures(store, wanted) if wanted else {}
    for listing in fights_folder.listings(store) if wanted - found.keys() else ():
        with suppress(NotFoundError, StorageError), open_fight(store, listing.name) as file:
            found |= {key: data for key in wanted - found.keys() if (data := file.picture(key))}
        if found.keys() == wanted:
            break
    return list(found.values())


def portray_in_roster(store: Store, sheet: Sheet, data: bytes) -> None:
    check_picture(data)
    roster.keep(store, [replace(sheet, portrait=picture_id(data))], True, pictures=[data])


def roster_portrait(store: Store, key: str) -> bytes:
    if (data := roster.pictures(store, [key]).get(key)) is None:
        raise NotFoundError("The roster has no such picture.")
    return data
