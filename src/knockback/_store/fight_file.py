"""One fight's file: its present parts, every record of how they came about, and its pictures."""

import sqlite3
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec

from knockback._fight.history.changes import Change, whole, with_parts
from knockback._fight.history.commits import Commit, History, Pending, Played, Receipt
from knockback._fight.log import Entry, Fate, Logged
from knockback._fight.state import FightState, picture_id
from knockback._games.registry import GAMES

_LOGGED = "version, kind, status, entry"
_decode_played: Callable[[bytes], Played | None] = msgspec.json.Decoder(Played | None).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


class FightFile(History):
    """Use it inside a transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._fight: FightState | None = None

    def _row(self, query: str, *values: object) -> Any:
        """One that any sound file has."""
        if (row := self._db.execute(query, values).fetchone()) is None:
            raise sqlite3.DatabaseError
        return row

    def title(self) -> tuple[str, str]:
        """The fight's name and game."""
        name, game = self._row("SELECT name, game FROM fight")
        if game not in GAMES:
            raise sqlite3.DatabaseError
        return str(name), game

    def set_title(self, name: str, game: str) -> None:
        self._db.execute("DELETE FROM fight")
        self._db.execute("INSERT INTO fight VALUES (?, ?)", (name, game))
        self._fight = None

    def set_id(self, fight_id: str) -> None:
        self._db.execute("UPDATE present SET id = ?", (fight_id,))

    def identity(self) -> tuple[str, int]:
        return tuple(self._row("SELECT id, revision FROM present"))

    def fight(self) -> FightState:
        if self._fight is None:
            walls = tuple(self._db.execute("SELECT id, body FROM parts WHERE part = 'walls'"))
            others = "SELECT part, id, body FROM parts WHERE part < 'walls' OR part > 'walls'"
            self._fight = whole(with_parts(_walled(*self.title(), walls), self._db.execute(others)))
        return self._fight

    def version(self) -> int:
        return self._row("SELECT max(version) FROM records")[0] or 0

    def first(self, fate: Fate) -> int | None:
        return self._version_where("min", fate)

    def last(self, fate: Fate) -> int | None:
        return self._version_where("max", fate)

    def _version_where(self, end: Literal["min", "max"], fate: Fate) -> int | None:
        query = f"SELECT {end}(version) FROM records WHERE status = ?"
        version: int | None = self._row(query, fate)[0]
        return version

    def kind(self, version: int) -> str:
        return str(self._row("SELECT kind FROM records WHERE version = ?", version)[0])

    def commit(self, version: int) -> Commit:
        row = self._row(
            f"SELECT {_LOGGED}, changes, amends FROM records WHERE version = ?", version
        )
        changes = msgspec.json.decode(row[4], type=list[Change])
        return Commit(_logged(row), changes, self.played(version), row[5])

    def played(self, version: int) -> Played | None:
        return _decode_played(self._row("SELECT played FROM records WHERE version = ?", version)[0])

    def receipt(self, request_id: str) -> Receipt | None:
        query = "SELECT * FROM receipts WHERE request_id = ?"
        row = self._db.execute(query, (request_id,)).fetchone()
        return Receipt(*row) if row else None

    def keep_receipt(self, receipt: Receipt) -> None:
        self._db.execute("REPLACE INTO receipts VALUES (?, ?, ?)", msgspec.structs.astuple(receipt))

    def in_effect(self, since: int) -> list[int]:
        query = "SELECT version FROM records WHERE version >= ? AND status IN ('done', 'amended')"
        return sorted(version for (version,) in self._db.execute(query, (since,)))

    def log(self, last: int | None = None, story: bool = False) -> list[Logged]:
        wanted = "status = 'done'" + " AND story = 1" * story
        query = f"SELECT {_LOGGED} FROM records WHERE {wanted} ORDER BY version DESC LIMIT ?"
        rows = self._db.execute(query, (-1 if last is None else last,)).fetchall()
        return [_logged(row) for row in reversed(rows)]

    def append(self, commit: Commit) -> None:
        logged = commit.logged
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(logged.version, logged.kind, logged.status, commit.amends),
                *map(msgspec.json.encode, (logged.entry, commit.played, commit.changes)),
                bool(logged.entry.told),
            ),
        )
        self._db.execute("UPDATE present SET revision = revision + 1")
        self.apply(commit.changes)

    def pending(self) -> Pending | None:
        row = self._db.execute("SELECT pending FROM present").fetchone()
        return msgspec.json.decode(row[0], type=Pending) if row and row[0] else None

    def set_pending(self, pending: Pending | None) -> None:
        stored = pending and msgspec.json.encode(pending)
        self._db.execute("UPDATE present SET revision = revision + 1, pending = ?", (stored,))

    def apply(self, changes: Iterable[Change]) -> None:
        self._fight = None
        for change in changes:
            key = change.part, change.id
            if change.removes:
                self._db.execute("DELETE FROM parts WHERE part = ? AND id = ?", key)
            else:
                self._db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (*key, bytes(change.after)))

    def set_fate(self, version: int | None, fate: Fate) -> None:
        self._db.execute("UPDATE records SET status = ? WHERE version = ?", (fate, version))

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
        if self._db.execute(foreign).fetchone() or self._row("PRAGMA integrity_check") != ("ok",):
            raise sqlite3.DatabaseError
        self.fight(), self.identity(), self.pending()
        for (version,) in self._db.execute("SELECT version FROM records").fetchall():
            self.commit(version)


@lru_cache(maxsize=2)
def _walled(name: str, game: str, walls: tuple[tuple[int, bytes], ...]) -> FightState:
    """Most of a big fight is its walls, which few actions change, so they are decoded once."""
    return with_parts(FightState(name, game), (("walls", key, body) for key, body in walls))


def _logged(row: tuple[int, str, Fate, bytes]) -> Logged:
    return Logged(row[0], row[1], row[2], _decode_entry(row[3]))
