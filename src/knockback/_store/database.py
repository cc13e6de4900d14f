"""Opening a SQLite file of ours: its format version, migrations, and words for what goes wrong."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec
from msgspec import Struct

from knockback._errors import StorageError
from knockback._store import drafts

_PATIENCE_SECONDS = 30

_found_sound: dict[Path, tuple[int, int, int]] = {}
"""Each file's stamp when this process last checked or wrote it."""


class Format(Struct, frozen=True):
    """`migrations[n]` is the SQL, or the functions, that take a file from version n to n + 1."""

    noun: str
    application_id: int
    migrations: Sequence[Sequence[str | Callable[[sqlite3.Connection], None]]]

    @property
    def version(self) -> int:
        return len(self.migrations)


@contextmanager
def opened(
    path: Path, form: Format, write: bool = False, shown_as: object = None, glance: bool = False
) -> Iterator[sqlite3.Connection]:
    """One transaction in an existing file, brought up to date. Any failure leaves it as it was.

    A file that another program has changed is first checked all through, unless for a `glance`:
    a copy that stopped halfway may open well, and fail only hours later.
    """
    with explaining_failure(shown_as or path, form), closing(_connect(path)) as db:
        with transaction(db, write=False):
            if _pragma(db, "application_id") != form.application_id:
                raise sqlite3.DatabaseError
            if path.stat().st_size < size_of(db):
                raise sqlite3.DatabaseError
            is_current = _pragma(db, "user_version") == form.version
            if not (glance and is_current) and _found_sound.get(path) != (stamp := _stamp(path)):
                if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
                _found_sound[path] = stamp
        if not is_current:
            _migrate(db, path, form, shown_as or path)
        with transaction(db, write):
            yield db
        if db.total_changes:
            with suppress(FileNotFoundError):
                _found_sound[path] = _stamp(path)


def size_of(db: sqlite3.Connection) -> int:
    """In bytes, with what an open transaction has added."""
    return _pragma(db, "page_count") * _pragma(db, "page_size")


def copy(db: sqlite3.Connection, empty_file: Path) -> None:
    """Page by page, as the file stood between two transactions."""
    with closing(_connect(empty_file)) as target:
        db.backup(target)


@contextmanager
def transaction(db: sqlite3.Connection, write: bool) -> Iterator[None]:
    """A writer takes its turn before it reads, so that what it read is still true at the end."""
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield


@contextmanager
def drafting(path: Path, form: Format) -> Iterator[Path]:
    """An empty file that becomes `path` whole, or not at all. Raises TakenError."""
    with explaining_failure(path, form):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts.drafting(path) as draft:
            yield draft


@contextmanager
def taking_turns(lock: Path, form: Format, shown_as: Path) -> Iterator[None]:
    """One process at a time. SQLite's locks work on every system, and end with their holder."""
    connect = partial(sqlite3.connect, timeout=_PATIENCE_SECONDS, isolation_level=None)
    with explaining_failure(shown_as, form), closing(connect(lock)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def ensure(path: Path, form: Format, is_secret: bool = False) -> None:
    """Make the file, unless it is there."""
    if not path.exists():
        with suppress(drafts.TakenError), drafting(path, form) as draft:
            if is_secret:
                draft.chmod(0o600)
            initialise(draft, form)


def initialise(path: Path, form: Format) -> None:
    with closing(_connect(path)) as db, transaction(db, write=True):
        db.execute(f"PRAGMA application_id = {form.application_id}")
        _apply(db, form, 0)


@contextmanager
def explaining_failure(path: object, form: Format) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot use {path}: {error.strerror}. Nothing was changed.") from None
    except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        trouble = _TROUBLES.get(code, _DAMAGED.format(form.noun))
        raise StorageError(f"{path} {trouble}. It was left as it was.") from None


_DAMAGED = "is damaged or only partly copied, or is no Knockback {}. Use another copy"
_TROUBLES = {
    "FULL": "cannot be written, because the disk is full. Free some space and try again",
    "IOERR": "cannot be read or written: the disk may be full or failing. Check it and try again",
    "READONLY": "is read-only. Allow writing to it and its folder",
    "CANTOPEN": "cannot be opened. Check that it is there, and its permissions",
    "BUSY": "is held by another program. Close that and try again",
}


def address_of(path: PurePath) -> str:
    """SQLite takes no host, so a network share's server stays in the path: file:////nas/games."""
    place = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{place.removeprefix('/')}?mode=rw"


def _connect(path: Path) -> sqlite3.Connection:
    uri = address_of(path.absolute())
    db = sqlite3.connect(uri, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None)
    # The rollback journal keeps a fight in one file, and EXTRA has it on disk before we report.
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute("PRAGMA fullfsync = ON")  # macOS otherwise leaves it in the drive's cache
    return db


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _pragma(db: sqlite3.Connection, name: str) -> int:
    value: int = db.execute(f"PRAGMA {name}").fetchone()[0]
    return value


def _migrate(db: sqlite3.Connection, path: Path, form: Format, shown_as: object) -> None:
    with transaction(db, write=True):
        found = _pragma(db, "user_version")  # again: another process may have got here first
        if found > form.version:
            raise StorageError(
                f"{shown_as} was saved by a newer Knockback (format {found}; this one reads up to "
                f"{form.version}). Upgrade Knockback. The file was left as it was."
            )
        if found < 1:
            raise sqlite3.DatabaseError
        if found < form.version:
            backup = path.with_name(f"{path.name}.format-{found}.backup")
            with closing(_connect(path)) as reader, drafts.drafting(backup, replace=True) as draft:
                copy(reader, draft)
            _apply(db, form, found)


def _apply(db: sqlite3.Connection, form: Format, found: int) -> None:
    for migration in form.migrations[found:]:
        for statement in migration:
            if isinstance(statement, str):
                db.execute(statement)
            else:
                statement(db)
    db.execute(f"PRAGMA user_version = {form.version}")
