"""The channel's file. It is apart from the fights, so that no export holds the webhook."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from knockback._store import database, drafts
from knockback._store.channel import Channel
from knockback._store.store import Store

CHANNEL_FORMAT = database.Format(
    "Discord channel", 0x4B42_4443, [["CREATE TABLE present (body BLOB NOT NULL)"]]
)


def channel(store: Store) -> Channel:
    if not _path(store).exists():
        return Channel()
    with database.opened(_path(store), CHANNEL_FORMAT) as db:
        return _read(db)


def change_channel(store: Store, change: Callable[[Channel], Channel]) -> Channel:
    if not (path := _path(store)).exists():
        with suppress(drafts.TakenError), database.drafting(path, CHANNEL_FORMAT) as draft:
            draft.chmod(0o600)
            database.initialise(draft, CHANNEL_FORMAT)
    with database.opened(path, CHANNEL_FORMAT) as db, database.transaction(db, write=True):
        if (new := change(old := _read(db))) != old:
            body = msgspec.json.encode(new)
            db.execute("REPLACE INTO present (rowid, body) VALUES (1, ?)", (body,))
        return new


def delete_channel(store: Store) -> None:
    with database.explaining_failure(_path(store), CHANNEL_FORMAT):
        _path(store).unlink(missing_ok=True)


@contextmanager
def posting_alone(store: Store) -> Iterator[None]:
    """Two servers on one data folder would each post every line."""
    lock = store.folder / "discord.lock"
    with database.explaining_failure(lock, CHANNEL_FORMAT), database.taking_turns(lock):
        yield


def _path(store: Store) -> Path:
    return store.folder / "discord.sqlite"


def _read(db: sqlite3.Connection) -> Channel:
    row = db.execute("SELECT body FROM present").fetchone()
    return msgspec.json.decode(row[0], type=Channel) if row else Channel()
