"""A fight as one file, out and in."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from knockback._store import fights_folder
from knockback._store.store import Store

RESTORE_LIMIT_MB = fights_folder.FIGHT_LIMIT_MB


def export(store: Store, name: str, empty_file: Path) -> None:
    fights_folder.export(store, name, empty_file)


@contextmanager
def exported(store: Store, name: str) -> Iterator[Path]:
    """A copy that lasts for as long as it takes to send."""
    with fights_folder.scratch(store) as copy:
        export(store, name, copy)
        yield copy


def restore(store: Store, chunks: Iterable[bytes], name: str | None) -> str:
    """Returns the fight's name."""
    return fights_folder.restore(store, chunks, name)
