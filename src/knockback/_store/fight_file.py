"""One fight's file: its present parts, every record of how they came about, and its pictures."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from knockback._fight.amending import Played
from knockback._fight.changes import Change, with_parts
from knockback._fight.log import Entry
from knockback._fight.state import Fight
from knockback._games.table import GAMES
from knockback._store.database import Format

Status = Literal["done", "undone", "dropped", "amended", "history"]
"""An undone action can be redone until a new one drops it. Undo and redo are mere history."""

FIGHT_FORMAT = Format(
    "fight",
    0x4B42_4654,
    [
        [
            "CREATE TABLE fight (name TEXT NOT NULL, game TEXT NOT NULL)",
            """CREATE TABLE parts (
                part TEXT NOT NULL, id INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (part, id)
            ) WITHOUT ROWID""",
            """CREATE TABLE records (
                version INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL,
                amends INTEGER, request_id TEXT UNIQUE, entry BLOB NOT NULL, played BLOB NOT NULL,
                changes BLOB NOT NULL
            )""",
            "CREATE INDEX records_by_status ON records (status, version)",
            "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
        ]
    ],
)


class Logged(Struct, frozen=True):
    """An entry of the log, with its place in the fight's history."""

    version: int
    kind: str
    status: Status
    entry: Entry


class Record(Struct, frozen=True):
    """All that is kept of one action. A hit keeps how it was `played`, for amending."""

    logged: Logged
    changes: list[Change]
    played: Played | None = None
    amends: int | None = None


_LOGGED = "version, kind, status, entry"
_decode_entry = msgspec.json.Decoder(Entry).decode


class FightFile:
    """Use it inside a transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def title(self) -> tuple[str, str]:
        """The fight's name and game."""
        row = self._db.execute("SELECT name, game FROM fight").fetchone()
        if row is None or row[1] not in GAMES:
            raise sqlite3.DatabaseError
        return str(row[0]), row[1]

    def set_title(self, name: str, game: str) -> None:
        self._db.execute("DELETE FROM fight")
        self._db.execute("INSERT INTO fight VALUES (?, ?)", (name, game))

    def fight(self) -> Fight:
        parts = self._db.execute("SELECT part, id, body FROM parts")
        return with_parts(Fight(*self.title()), parts)

    def version(self) -> int:
        return self._db.execute("SELECT max(version) FROM records").fetchone()[0] or 0

    def last(self, status: Status) -> int | None:
        return self._version_where("max", status)

    def first(self, status: Status) -> int | None:
        return self._version_where("min", status)

    def _version_where(self, end: Literal["min", "max"], status: Status) -> int | None:
        query = f"SELECT {end}(version) FROM records WHERE status = ?"
        version: int | None = self._db.execute(query, (status,)).fetchone()[0]
        return version

    def record(self, version: int) -> Record:
        query = f"SELECT {_LOGGED}, changes, played, amends FROM records WHERE version = ?"
        row = self._db.execute(query, (version,)).fetchone()
        if row is None:
            raise sqlite3.DatabaseError
        changes = msgspec.json.decode(row[4], type=list[Change])
        return Record(
            _logged(row), changes, msgspec.json.decode(row[5], type=Played | None), row[6]
        )

    def log(self, last: int | None = None) -> list[Logged]:
        """The actions that stand, oldest first."""
        query = f"SELECT {_LOGGED} FROM records WHERE status = 'done' ORDER BY version DESC LIMIT ?"
        rows = self._db.execute(query, (-1 if last is None else last,)).fetchall()
        return [_logged(row) for row in reversed(rows)]

    def answer_to(self, request_id: str) -> Logged | None:
        query = f"SELECT {_LOGGED} FROM records WHERE request_id = ?"
        row = self._db.execute(query, (request_id,)).fetchone()
        return _logged(row) if row else None

    def append(self, record: Record, request_id: str | None) -> None:
        logged, encode = record.logged, msgspec.json.encode
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(logged.version, logged.kind, logged.status, record.amends, request_id),
                *map(encode, (logged.entry, record.played, record.changes)),
            ),
        )
        self.apply(record.changes)

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            key = change.part, change.id
            if change.removes:
                self._db.execute("DELETE FROM parts WHERE part = ? AND id = ?", key)
            else:
                self._db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (*key, bytes(change.after)))

    def set_status(self, version: int | None, status: Status) -> None:
        self._db.execute("UPDATE records SET status = ? WHERE version = ?", (status, version))

    def drop_undone(self) -> None:
        self._db.execute("UPDATE records SET status = 'dropped' WHERE status = 'undone'")

    def picture(self, key: str) -> bytes | None:
        row = self._db.execute("SELECT data FROM pictures WHERE id = ?", (key,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_picture(self, data: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (picture_id(data), data))

    def verify(self) -> None:
        """Read all of a file that came from elsewhere, so that damage shows now."""
        foreign = "SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')"
        if self._db.execute(foreign).fetchone() or self._db.execute(
            "PRAGMA integrity_check"
        ).fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        self.fight()
        for (version,) in self._db.execute("SELECT version FROM records").fetchall():
            self.record(version)


def picture_id(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _logged(row: tuple[int, str, Status, bytes]) -> Logged:
    return Logged(row[0], row[1], row[2], _decode_entry(row[3]))
