"""A fight as one file, or everything as one, out and in."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._errors import KnockbackError, StorageError
from knockback._store import archive, database, fights_folder, roster
from knockback._store.fight_format import FIGHT_FORMAT
from knockback._store.roster import key_of
from knockback._store.store import Store
from knockback._text.encoding import read_chunks
from knockback._text.names import folded, printable

RESTORE_LIMIT_MB = fights_folder.FIGHT_LIMIT_MB
BACKUP_LIMIT_MB = archive.LIMIT_MB
export, restore = fights_folder.export, fights_folder.restore


class Restored(Struct):
    """The names of what a backup added, how much of it was here already, and what it could not."""

    fights: list[str] = []
    characters: list[str] = []
    already_here: int = 0
    problems: list[str] = []


@contextmanager
def exported(store: Store, name: str | None) -> Iterator[Path]:
    """A copy of one fight, or else of everything, that lasts for as long as it takes to send."""
    with fights_folder.scratch(store) as copy:
        if name is None:
            back_up(store, copy)
        else:
            export(store, name, copy)
        yield copy


def back_up(store: Store, empty_file: Path) -> list[str]:
    """Every fight and the roster. A file that cannot be read goes in as it is: returns why."""
    problems = []
    files = {
        fights_folder.existing(store, each.name): FIGHT_FORMAT
        for each in fights_folder.listings(store)
    }
    if (cast := store.folder / archive.ROSTER).exists():
        files[cast] = roster.ROSTER_FORMAT
    with archive.writing(empty_file) as written:
        for path, form in files.items():
            with fights_folder.scratch(store) as copy:
                problem = _copy(path, form, copy)
                written.write(path if problem else copy, path.relative_to(store.folder))
            problems += [problem] if problem else []
    return problems


def _copy(path: Path, form: database.Format, empty_file: Path) -> str | None:
    """Returns why the file cannot be read, if so. Any other failure fails the backup."""
    with ExitStack() as stack:
        try:
            db = stack.enter_context(database.opened(path, form))
        except StorageError as error:
            return error.message
        with database.explaining_failure("The backup", form):
            database.copy(db, empty_file)
    return None


def restore_everything(store: Store, chunks: Iterable[bytes]) -> Restored:
    """Add what a backup holds. What differs from its namesake here comes in as a "(copy)"."""
    restored = Restored()
    with fights_folder.scratch(store) as arrival:
        _receive(chunks, arrival)
        with archive.reading(arrival) as files:
            # The latest played comes first, and is to be listed first again.
            for name, content in reversed(files.items()):
                add = _add_roster if name == archive.ROSTER else _add_fight
                with _aside(store, name, restored) as aside:
                    add(store, content, aside, restored)
    restored.fights.reverse()
    return restored


def roster_copies(store: Store) -> list[str]:
    return [printable(path.name) for path in roster.other_copies(store)]


def take_in_roster_copies(store: Store) -> Restored:
    """Add what a sync's other copies of the roster hold, as if each were a backup."""
    restored = Restored()
    for path in roster.other_copies(store):
        with _aside(store, path.name, restored) as aside:
            _add_roster(store, read_chunks(path), aside, restored)
            roster.set_aside(path)
    return restored


@contextmanager
def _aside(store: Store, name: str, restored: Restored) -> Iterator[Store]:
    """An empty store in which to open one file. Its failure is noted, and stops no other."""
    try:
        with fights_folder.scratch(store) as file:
            yield Store(file.parent)
    except KnockbackError as error:
        restored.problems.append(f"{printable(name)}: {error.message}")


def _receive(chunks: Iterable[bytes], path: Path) -> None:
    with path.open("wb") as written:
        for chunk in chunks:
            written.write(chunk)
            archive.check_size(written.tell())


def _add_fight(store: Store, chunks: Iterable[bytes], aside: Store, restored: Restored) -> None:
    name = fights_folder.restore(aside, chunks, None)
    digest = _digest(arrived := fights_folder.path_of(aside, name))
    here = (each.name for each in fights_folder.listings(store) if _is_called(each.name, name))
    if any(_digest(fights_folder.existing(store, each)) == digest for each in here):
        restored.already_here += 1
    else:
        restored.fights.append(fights_folder.adopt(store, arrived))


def _digest(path: Path) -> bytes | None:
    """Of all that a fight holds but its name. Two copies that were played on apart differ."""
    digest = sha256()
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'fight' ORDER BY 1"
    with suppress(StorageError), database.opened(path, FIGHT_FORMAT) as db:
        for (table,) in db.execute(tables).fetchall():
            for row in db.execute('SELECT * FROM "{}"'.format(table.replace('"', '""'))):
                digest.update(msgspec.msgpack.encode(row))
        return digest.digest()
    return None


def _add_roster(store: Store, chunks: Iterable[bytes], aside: Store, restored: Restored) -> None:
    _receive(chunks, aside.folder / archive.ROSTER)
    try:
        arrived = roster.characters(aside)
    except StorageError as error:
        raise KnockbackError(
            error.message.replace(str(aside.folder / archive.ROSTER), "It")
        ) from None
    namesakes = {key_of(each): each for each in roster.characters(store)}
    wanted, new = {key_of(each) for each in arrived}, []
    for sheet in arrived:
        for name in fights_folder.names_for_copies(sheet.name or ""):
            named = replace(sheet, name=name)
            here = namesakes.get(key_of(named))
            if here == named:
                restored.already_here += 1
                break
            if here is None and (name == sheet.name or key_of(named) not in wanted):
                new.append(namesakes.setdefault(key_of(named), named))
                break
    pictures = roster.pictures(aside, filter(None, (sheet.portrait for sheet in new)))
    roster.keep(store, new, replace=False, pictures=pictures.values())
    restored.characters += [sheet.name or "" for sheet in new]


def _is_called(name: str, original: str) -> bool:
    return folded(original) in (folded(name), folded(re.sub(r" \(copy( \d+)?\)$", "", name)))
