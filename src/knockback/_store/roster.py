"""The roster: characters kept for any fight, by game and name."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path

import msgspec

from knockback._engine.request import Sheet
from knockback._errors import OverrulableError, TooLargeError
from knockback._fight.state import picture_id
from knockback._games.registry import GAMES
from knockback._store import database
from knockback._store.store import Store
from knockback._store.upgrades.fight_2 import upgrade_roster
from knockback._text.names import folded, listed, quoted

ROSTER_FORMAT = database.Format(
    "roster",
    0x4B42_5253,
    [
        [
            """CREATE TABLE characters (
                game TEXT NOT NULL, key TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (game, key)
            )"""
        ],
        [upgrade_roster, "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)"],
    ],
)
CHARACTER_LIMIT = 20_000
_DELETE = "DELETE FROM characters WHERE game = ? AND key = ?"


def _opened(store: Store, write: bool) -> AbstractContextManager[sqlite3.Connection]:
    database.ensure(path := store.folder / "roster.sqlite", ROSTER_FORMAT)
    return database.opened(path, ROSTER_FORMAT, write)


def characters(store: Store, game: str | None = None) -> list[Sheet]:
    with _opened(store, write=False) as db:
        rows = db.execute("SELECT game, body FROM characters ORDER BY game, key").fetchall()
        return [
            msgspec.json.decode(body, type=GAMES[name].character)
            for name, body in rows
            if name in GAMES and game in (None, name)
        ]


def keep(
    store: Store,
    sheets: Sequence[Sheet],
    replace: bool,
    instead_of: str | None = None,
    pictures: Iterable[bytes] = (),
) -> None:
    """All of them or none. `instead_of` names the entry that the first takes the place of."""
    with _opened(store, write=True) as db:
        if instead_of is not None:
            db.execute(_DELETE, (sheets[0].game, folded(instead_of)))
        query = "SELECT 1 FROM characters WHERE game = ? AND key = ?"
        taken = [sheet for sheet in sheets if db.execute(query, key_of(sheet)).fetchone()]
        if taken and not replace:
            names = listed(
                [*(quoted(sheet.name) for sheet in taken[:5]), *["more"] * (len(taken) > 5)]
            )
            raise OverrulableError(f"The roster already has {names}, which would be replaced.")
        before = _count(db)
        rows = ((*key_of(sheet), msgspec.json.encode(sheet)) for sheet in sheets)
        db.executemany("REPLACE INTO characters VALUES (?, ?, ?)", rows)
        kept = ((picture_id(data), data) for data in pictures)
        db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", kept)
        _drop_unused_pictures(db)
        if _count(db) > max(before, CHARACTER_LIMIT):
            raise TooLargeError(
                f"The roster holds at most {CHARACTER_LIMIT:,} characters, so none was added. "
                "Remove some first."
            )


def _count(db: sqlite3.Connection) -> int:
    found: int = db.execute("SELECT count(*) FROM characters").fetchone()[0]
    return found


def other_copies(store: Store) -> list[Path]:
    """What syncing leaves when two computers changed it: "roster (conflicted copy).sqlite"."""
    return sorted(filter(Path.is_file, store.folder.glob("roster?*.sqlite")))


def set_aside(copy: Path) -> None:
    """It is kept, under a name that is not offered again."""
    names = (copy.with_name(f"{copy.name}.taken-in-{number}") for number in count(1))
    with database.explaining_failure(copy, ROSTER_FORMAT):
        copy.rename(next(name for name in names if not name.exists()))


def forget(store: Store, sheet: Sheet) -> None:
    with _opened(store, write=True) as db:
        db.execute(_DELETE, key_of(sheet))
        _drop_unused_pictures(db)


def pictures(store: Store, keys: Iterable[str]) -> dict[str, bytes]:
    with _opened(store, write=False) as db:
        query = "SELECT id, data FROM pictures WHERE id = ?"
        return dict(row for key in keys for row in db.execute(query, (key,)))


def _drop_unused_pictures(db: sqlite3.Connection) -> None:
    used = "SELECT coalesce(json_extract(CAST(body AS TEXT), '$.portrait'), '') FROM characters"
    db.execute(f"DELETE FROM pictures WHERE id NOT IN ({used})")


def key_of(sheet: Sheet) -> tuple[str, str]:
    return sheet.game, folded(sheet.name or "")
