"""The table's file. It outlives a restart."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from knockback._store import database, drafts
from knockback._store.store import Store
from knockback._store.table import Table
from knockback._store.upgrades.fight_2 import upgrade_table

TABLE_FORMAT = database.Format(
    "table", 0x4B42_5442, [["CREATE TABLE present (body BLOB NOT NULL)"], [upgrade_table]]
)


@contextmanager
def _opened(store: Store, write: bool) -> Iterator[sqlite3.Connection]:
    if not (path := _path(store)).exists():
        with suppress(drafts.TakenError), database.drafting(path, TABLE_FORMAT) as draft:
            database.initialise(draft, TABLE_FORMAT)
    with database.opened(path, TABLE_FORMAT) as db, database.transaction(db, write):
        yield db


def _path(store: Store) -> Path:
    return store.folder / "table.sqlite"


def table(store: Store) -> Table:
    if not _path(store).exists():
        return Table()
    with _opened(store, write=False) as db:
        return _read(db)


def change_table(store: Store, change: Callable[[Table], Table]) -> Table:
    with _opened(store, write=True) as db:
        new = change(_read(db))
        db.execute("REPLACE INTO present (rowid, body) VALUES (1, ?)", (msgspec.json.encode(new),))
        return new


def _read(db: sqlite3.Connection) -> Table:
    row = db.execute("SELECT body FROM present").fetchone()
    return msgspec.json.decode(row[0], type=Table) if row else Table()
