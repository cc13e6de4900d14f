"""The folder of fights: finding, making, copying and deleting their files."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from knockback._errors import KnockbackError, NotFoundError, StorageError, TooLargeError
from knockback._fight.history.changes import changes_between
from knockback._fight.state import FightState
from knockback._schema.fields import NAME_LIMIT
from knockback._store import database, drafts
from knockback._store.fight_file import FightFile
from knockback._store.fight_format import FIGHT_FORMAT
from knockback._store.listing import Listing
from knockback._store.store import Store
from knockback._text.encoding import MEGABYTE
from knockback._text.names import folded, printable, quoted, suggestion

SUFFIX = ".knockback"
FIGHT_COUNT_LIMIT = 4000
FIGHT_LIMIT_MB = 1000
PICTURES_STOP_AT_MB = 500
"""Nothing of over a megabyte is added past this, so that a fight full of maps can be played on."""


def path_of(store: Store, name: str) -> Path:
    """Any name makes a safe file name, and letter case makes no difference."""
    key = folded(name)
    slug = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:40] or "fight"
    digest = sha256(key.encode(errors="replace")).hexdigest()[:10]
    return _folder(store) / f"{slug}-{digest}{SUFFIX}"


def _folder(store: Store) -> Path:
    return store.folder / "fights"


def existing(store: Store, name: str) -> Path:
    if (path := path_of(store, name)).exists():
        return path
    found = _look_through(store)
    if path.exists():
        return path
    for damaged, listing in found.items():
        if folded(listing.name) == folded(name):
            return damaged
    hint = suggestion(name, (each.name for each in found.values()))
    raise NotFoundError(f"No fight is called {quoted(name)}. {hint}")


@contextmanager
def open_fight(store: Store, name: str, write: bool = False) -> Iterator[FightFile]:
    """All that is read inside is of one moment."""
    with database.opened(existing(store, name), FIGHT_FORMAT, write) as db:
        before = database.size_of(db)
        yield FightFile(db)
        _hold_limit(before, database.size_of(db))


def _hold_limit(before: int, after: int) -> None:
    limit_mb = PICTURES_STOP_AT_MB if after - before > MEGABYTE else FIGHT_LIMIT_MB
    if after > max(before, limit_mb * MEGABYTE):
        raise TooLargeError(
            f"This would take the fight past its limit of {limit_mb:,} MB, so nothing was done. "
            "A fight keeps its earlier pictures, for undo. Go on in a new fight."
        )


@contextmanager
def _opened(path: Path, write: bool, shown_as: str | None = None) -> Iterator[FightFile]:
    with database.opened(path, FIGHT_FORMAT, write, shown_as) as db:
        yield FightFile(db)


def listings(store: Store) -> list[Listing]:
    """The latest played first. Each can be opened or deleted by the name that it has here."""
    return list(_look_through(store).values())


def _look_through(store: Store) -> dict[Path, Listing]:
    drafts.sweep(_folder(store), ".draft-")
    sound: list[tuple[float, Path, Listing]] = []
    problems: dict[Path, str] = {}
    for path in filter(Path.is_file, sorted(_folder(store).glob(f"[!.]*{SUFFIX}"))):
        try:
            if path != path_of(store, (listing := _listing(path)).name):
                listing = _listing(path := _take_in(store, path))
            sound.append((path.stat().st_mtime, path, listing))
        except (StorageError, FileNotFoundError) as error:
            if path.exists():  # or else another program has just moved or deleted it
                problems[path] = str(error)
    found = {path: listing for _, path, listing in sorted(sound, key=lambda each: -each[0])}
    used: set[str] = set()
    for path, problem in problems.items():
        slug = path.stem.rpartition("-")[0]
        name = _free_name(store, slug if path_of(store, slug) == path else path.stem, path, used)
        found[path] = Listing(name, problem=problem)
        used.add(folded(name))
    return found


def _listing(path: Path) -> Listing:
    with database.opened(path, FIGHT_FORMAT, glance=True) as db:
        file = FightFile(db)
        return Listing(*file.title(), file.version())


def _take_in(store: Store, stray: Path) -> Path:
    """Move a file that was copied or synced here to its fight's place, under a free name."""
    with database.taking_turns(store.folder / "fights.lock", FIGHT_FORMAT, stray):
        with _opened(stray, write=False) as file:
            file.verify()
            own_name, game = file.title()
        if path_of(store, own_name).exists() and path_of(store, own_name).samefile(stray):
            return path_of(store, own_name)  # a link to it, or its name in other letter case
        if (name := _free_name(store, own_name, stray)) != own_name:
            with _opened(stray, write=True) as file:
                file.set_title(name, game)
        with suppress(drafts.TakenError):  # by a fight begun this instant: the next look mends it
            drafts.move(stray, path_of(store, name))
            return path_of(store, name)
    return stray


def _free_name(store: Store, wanted: str, holder: Path, used: Container[str] = ()) -> str:
    """`wanted`, or "wanted (copy)", "wanted (copy 2)": a name that leads to no other file."""
    wanted = printable(wanted).replace("/", "-").strip()
    stem = wanted if wanted.strip(".") else "Fight"
    return next(
        name
        for name in names_for_copies(stem)
        if folded(name) not in used
        and (path_of(store, name) == holder or not path_of(store, name).exists())
    )


def names_for_copies(name: str) -> Iterator[str]:
    endings = (("", " (copy)")[n] if n < 2 else f" (copy {n})" for n in count())
    return (name[: NAME_LIMIT - len(ending)] + ending for ending in endings)


def adopt(store: Store, stray: Path) -> str:
    """Move in a fight's file from elsewhere on this disk. Returns the free name that it took."""
    if (path := _take_in(store, stray)) == stray:
        raise _taken(_listing(stray).name)
    return _listing(path).name


def create(
    store: Store,
    fight: FightState,
    pictures: Iterable[bytes],
    begin: Callable[[FightFile], None] | None = None,
) -> None:
    """`begin` gives it a history, before anyone else can see it."""
    with _drafting(store, fight.name) as draft:
        database.initialise(draft, FIGHT_FORMAT)
        with _opened(draft, write=True) as file:
            file.set_title(fight.name, fight.game)
            file.apply(changes_between(FightState(fight.name, fight.game), fight))
            for picture in pictures:
                file.keep_picture(picture)
            if begin:
                begin(file)


def duplicate(store: Store, name: str, new_name: str, fight_id: str) -> None:
    with _drafting(store, new_name) as draft:
        export(store, name, draft)
        with _opened(draft, write=True) as file:
            file.set_title(new_name, file.title()[1])
            file.set_id(fight_id)


def rename(store: Store, name: str, new_name: str) -> None:
    """If this is cut short, the next look through the folder moves the file."""
    path, new_path = existing(store, name), path_of(store, new_name)
    check_free(store, new_name, but=path)
    with database.taking_turns(store.folder / "fights.lock", FIGHT_FORMAT, path):
        with _opened(path, write=True) as file:
            old_name, game = file.title()
            file.set_title(new_name, game)
        try:
            if new_path != path:
                drafts.move(path, new_path)
        except drafts.TakenError:  # by a fight begun this instant
            with _opened(path, write=True) as file:
                file.set_title(old_name, game)
            raise _taken(new_name) from None


def export(store: Store, name: str, empty_file: Path) -> None:
    """Write the whole fight, as it stands between two actions."""
    path = existing(store, name)
    with database.opened(path, FIGHT_FORMAT) as db:
        FightFile(db).verify()  # a backup that would not restore is worse than none
        if database.size_of(db) > FIGHT_LIMIT_MB * MEGABYTE:
            raise TooLargeError(
                f"This fight is larger than the {FIGHT_LIMIT_MB:,} MB that can be restored. "
                f"Copy its file instead: {path}"
            )
        with database.explaining_failure("The export", FIGHT_FORMAT):
            database.copy(db, empty_file)


@contextmanager
def scratch(store: Store) -> Iterator[Path]:
    """An empty file on the same disk as the fights."""
    with database.explaining_failure(_folder(store), FIGHT_FORMAT):
        _folder(store).mkdir(parents=True, exist_ok=True)
        with drafts.scratch(_folder(store)) as file:
            yield file


def restore(store: Store, chunks: Iterable[bytes], name: str | None) -> str:
    """Bring in an exported fight, under its own name unless another is given. Returns that."""
    with scratch(store) as arrival:
        with arrival.open("wb") as written:
            for chunk in chunks:
                written.write(chunk)
                if written.tell() > FIGHT_LIMIT_MB * MEGABYTE:
                    raise TooLargeError(f"This is larger than the limit of {FIGHT_LIMIT_MB:,} MB.")
        try:
            with _opened(arrival, write=True, shown_as="This file") as file:
                file.verify()
                own_name, game = file.title()
                file.set_title(name := (name or own_name).strip(), game)
        except StorageError as error:
            raise KnockbackError(error.message) from None  # the fault is in what was sent
        with _drafting(store, name) as draft:
            arrival.replace(draft)
    return name


def delete(store: Store, name: str) -> None:
    path = existing(store, name)
    with database.explaining_failure(path, FIGHT_FORMAT):
        path.unlink()
        # A journal left by a crash must not be rolled into a new fight of the same name.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def check_free(store: Store, name: str, but: Path | None = None) -> None:
    """Raises unless a new fight could have this name, or the one in the file `but`."""
    if not 0 < len(name.strip()) <= NAME_LIMIT or printable(name) != name:
        raise KnockbackError(f"A fight's name is one line of 1 to {NAME_LIMIT} characters.", "name")
    if "/" in name or not name.strip("."):  # it is part of a web address too
        raise KnockbackError("A fight's name cannot hold a slash, or be only dots.", "name")
    # Looking also gives a file that was copied here the first claim to its name.
    if len(_look_through(store)) >= FIGHT_COUNT_LIMIT and but is None:
        raise TooLargeError(
            f"At most {FIGHT_COUNT_LIMIT:,} fights are kept. Export some, and delete them."
        )
    if path_of(store, name) != but and path_of(store, name).exists():
        raise _taken(name)


def _taken(name: str) -> KnockbackError:
    message = f"A fight called {quoted(name)} exists already. Choose another name, or delete it."
    return KnockbackError(message, "name")


@contextmanager
def _drafting(store: Store, name: str) -> Iterator[Path]:
    check_free(store, name)
    try:
        with database.drafting(path_of(store, name), FIGHT_FORMAT) as draft:
            yield draft
    except drafts.TakenError:
        raise _taken(name) from None
