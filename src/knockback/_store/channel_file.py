"""The channel's file. It is apart from the fights, so that no export holds the webhook."""

from collections.abc import Iterator
from contextlib import contextmanager

from knockback._store import database
from knockback._store.channel import Channel
from knockback._store.store import Store
from knockback._store.struct_file import StructFile

CHANNEL_FORMAT = database.Format(
    "Discord channel", 0x4B42_4443, [["CREATE TABLE present (body BLOB NOT NULL)"]]
)
_FILE = StructFile("discord.sqlite", CHANNEL_FORMAT, Channel, is_secret=True)
channel, change_channel = _FILE.read, _FILE.change


def delete_channel(store: Store) -> None:
    with database.explaining_failure(path := store.folder / _FILE.name, CHANNEL_FORMAT):
        path.unlink(missing_ok=True)


@contextmanager
def turn_to_post(store: Store) -> Iterator[Channel]:
    """Two servers on one data folder would each post every line."""
    with database.taking_turns(lock := store.folder / "discord.lock", CHANNEL_FORMAT, lock):
        yield channel(store)
