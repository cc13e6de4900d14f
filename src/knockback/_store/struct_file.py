"""A file that holds one Struct. Until it is first changed, that has its defaults."""

import sqlite3
from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from knockback._store import database
from knockback._store.store import Store

T = TypeVar("T")


class StructFile(Struct, Generic[T], frozen=True):
    name: str
    form: database.Format
    kind: type[T]
    is_secret: bool = False

    def read(self, store: Store) -> T:
        if not (path := store.folder / self.name).exists():
            return self.kind()
        with database.opened(path, self.form) as db:
            return self._held_in(db)

    def change(self, store: Store, change: Callable[[T], T]) -> T:
        database.ensure(path := store.folder / self.name, self.form, self.is_secret)
        with database.opened(path, self.form, write=True) as db:
            if (new := change(old := self._held_in(db))) != old:
                body = msgspec.json.encode(new)
                db.execute("REPLACE INTO present (rowid, body) VALUES (1, ?)", (body,))
            return new

    def _held_in(self, db: sqlite3.Connection) -> T:
        row = db.execute("SELECT body FROM present").fetchone()
        return msgspec.json.decode(row[0], type=self.kind) if row else self.kind()
