"""Opening a SQLite file of ours: its format version, migrations, and words for what goes wrong."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from knockback._errors import StorageError

_PATIENCE_SECONDS = 30


class TakenError(Exception):
    """A new file's place is taken."""


class Format(Struct, frozen=True):
    """`migrations[n]` is the SQL, or the functions, that take a file from version n to n + 1."""

    noun: str
    application_id: int
    migrations: Sequence[Sequence[str | Callable[[sqlite3.Connection], None]]]

    @property
    def version(self) -> int:
        return len(self.migrations)


def home() -> Path:
    if folder := os.environ.get("KNOCKBACK_HOME"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("knockback", appauthor=False)


@contextmanager
def opened(path: Path, form: Format, shown_as: object = None) -> Iterator[sqlite3.Connection]:
    """An existing file, brought up to date. Any failure inside leaves it as it was."""
    with explaining_failure(shown_as or path, form), closing(_connect(path)) as db:
        if _pragma(db, "application_id") != form.application_id:
            raise sqlite3.DatabaseError
        if _pragma(db, "user_version") != form.version:
            _migrate(db, path, form, shown_as or path)
        yield db


@contextmanager
def transaction(db: sqlite3.Connection, write: bool) -> Iterator[None]:
    """A writer takes its turn before it reads, so that what it read is still true at the end."""
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield


@contextmanager
def drafting(path: Path, form: Format) -> Iterator[Path]:
    """A scratch file that becomes `path` whole, or not at all. Raises TakenError."""
    with explaining_failure(path, form):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
            draft = Path(folder, path.name)
            yield draft
            _publish(draft, path)


def initialise(path: Path, form: Format) -> None:
    path.touch()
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
        trouble = _TROUBLES.get(code, f"is damaged, or is no Knockback {form.noun}. Use a copy")
        raise StorageError(f"{path} {trouble}. It was left as it was.") from None


_TROUBLES = {
    "FULL": "cannot be written, because the disk is full. Free some space and try again",
    "IOERR": "cannot be read or written: the disk may be full or failing. Check it and try again",
    "READONLY": "is read-only. Allow writing to it and its folder",
    "CANTOPEN": "cannot be opened. Check that it is there, and its permissions",
    "BUSY": "is held by another program. Close that and try again",
}


def _connect(path: Path) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    db = sqlite3.connect(uri, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None)
    # The rollback journal keeps a fight in one file, and EXTRA has it on disk before we report.
    db.execute("PRAGMA synchronous = EXTRA")
    return db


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
            with closing(_connect(path)) as reader, closing(sqlite3.connect(backup)) as copy:
                reader.backup(copy)
            _apply(db, form, found)


def _apply(db: sqlite3.Connection, form: Format, found: int) -> None:
    for migration in form.migrations[found:]:
        for statement in migration:
            if isinstance(statement, str):
                db.execute(statement)
            else:
                statement(db)
    db.execute(f"PRAGMA user_version = {form.version}")


def _publish(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)  # unlike a rename, this never replaces what is there
    except OSError:  # it is taken, or this file system has no links
        if path.exists():
            raise TakenError from None
        draft.rename(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
