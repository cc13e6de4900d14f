"""The folder of fights: finding, making, copying and deleting their files."""

import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from knockback._errors import KnockbackError, NotFoundError, StorageError
from knockback._fight.changes import changes_between
from knockback._fight.state import Fight
from knockback._schema.fields import NAME_LIMIT
from knockback._store import database
from knockback._store.fight_file import FIGHT_FORMAT, FightFile
from knockback._text.names import folded, printable, quoted, suggestion

SUFFIX = ".knockback"


class Listing(Struct, frozen=True):
    """A fight on the shelf. One that cannot be opened has a `problem` instead of a game."""

    name: str
    game: str | None = None
    version: int = 0
    problem: str | None = None


def path_of(name: str) -> Path:
    """Any name makes a safe file name, and letter case makes no difference."""
    key = folded(name)
    slug = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:40] or "fight"
    digest = sha256(key.encode(errors="replace")).hexdigest()[:10]
    return database.home() / "fights" / f"{slug}-{digest}{SUFFIX}"


def existing(name: str) -> Path:
    if not (path := path_of(name)).exists():
        hint = suggestion(name, (each.name for each in listings()))
        raise NotFoundError(f"No fight is called {quoted(name)}. {hint}")
    return path


@contextmanager
def open_fight(name: str, write: bool = False) -> Iterator[FightFile]:
    with _opened(existing(name), write) as file:
        yield file


@contextmanager
def _opened(path: Path, write: bool, shown_as: str | None = None) -> Iterator[FightFile]:
    with database.opened(path, FIGHT_FORMAT, shown_as) as db, database.transaction(db, write):
        yield FightFile(db)


def listings() -> list[Listing]:
    """The latest played first."""
    found = []
    for path in (database.home() / "fights").glob(f"*{SUFFIX}"):
        try:
            played = path.stat().st_mtime
            with _opened(path, write=False) as file:
                found.append((played, Listing(*file.title(), file.version())))
        except FileNotFoundError:
            continue
        except StorageError as error:
            found.append((0, Listing(path.stem.rpartition("-")[0], problem=error.message)))
    return [listing for _, listing in sorted(found, key=lambda pair: -pair[0])]


def create(fight: Fight, picture: bytes | None) -> None:
    with _drafting(fight.name) as draft:
        database.initialise(draft, FIGHT_FORMAT)
        with _opened(draft, write=True) as file:
            file.set_title(fight.name, fight.game)
            file.apply(changes_between(Fight(fight.name, fight.game), fight))
            if picture:
                file.keep_picture(picture)


def export(name: str) -> bytes:
    """The whole fight as one file, taken between actions."""
    path = existing(name)
    with database.opened(path, FIGHT_FORMAT) as db, tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(copy := Path(folder, path.name))) as target:
            db.backup(target)
            FightFile(target).verify()  # a backup that would not restore is worse than none
        return copy.read_bytes()


def restore(data: bytes, name: str | None) -> str:
    """Put an exported fight on the shelf, under its own name unless another is given."""
    with (
        database.explaining_failure("This file", FIGHT_FORMAT),
        tempfile.TemporaryDirectory() as folder,
    ):
        (scratch := Path(folder, "fight")).write_bytes(data)
        with _opened(scratch, write=True, shown_as="This file") as file:
            file.verify()
            own_name, game = file.title()
            file.set_title(name := (name or own_name).strip(), game)
        with (
            _drafting(name) as draft,
            closing(sqlite3.connect(scratch)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            source.backup(target)
    return name


def delete(name: str) -> None:
    path = existing(name)
    with database.explaining_failure(path, FIGHT_FORMAT):
        path.unlink()
        # A journal left by a crash must not be rolled into a new fight of the same name.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


@contextmanager
def _drafting(name: str) -> Iterator[Path]:
    if not 0 < len(name.strip()) <= NAME_LIMIT or printable(name) != name:
        raise KnockbackError(f"A fight's name is one line of 1 to {NAME_LIMIT} characters.", "name")
    if "/" in name or not name.strip("."):  # it is part of a web address too
        raise KnockbackError("A fight's name cannot hold a slash, or be only dots.", "name")
    try:
        with database.drafting(path_of(name), FIGHT_FORMAT) as draft:
            yield draft
    except database.TakenError:
        message = (
            f"A fight called {quoted(name)} exists already. Choose another name, or delete it."
        )
        raise KnockbackError(message, "name") from None
