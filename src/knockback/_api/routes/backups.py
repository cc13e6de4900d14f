"""A fight as one file, or everything as one, out and in."""

from collections.abc import Generator
from functools import partial

from knockback._api import messages
from knockback._api.endpoint import FIGHT, Call, Chunks, Response, Routes
from knockback._fight.views.gm import View
from knockback._services import backups, fights
from knockback._store.store import Store
from knockback._text.encoding import MEGABYTE

ROUTES = Routes()

_FILE = "application/octet-stream"


@ROUTES.add("GET", f"{FIGHT}/export", reply=_FILE)
def export(call: Call) -> object:
    """The fight as one file."""
    return _file(call.store, call.fight)


@ROUTES.add("GET", "/backup", reply=_FILE)
def back_up(call: Call) -> object:
    """Every fight and the roster, as one file."""
    return _file(call.store, None)


def _file(store: Store, fight: str | None) -> Response:
    chunks = _chunks(store, fight)
    next(chunks)
    return Response(chunks, _FILE)


def _chunks(store: Store, fight: str | None) -> Generator[bytes, None, None]:
    with backups.exported(store, fight) as copy, copy.open("rb") as file:
        yield b""  # any refusal has come by now, before a response begins
        yield from iter(partial(file.read, MEGABYTE), b"")


@ROUTES.add("POST", "/restore", reply=View, limit_mb=backups.RESTORE_LIMIT_MB)
def restore(call: Call, body: Chunks, query: messages.NameQuery) -> object:
    """Bring in an exported fight."""
    return fights.view(call.store, backups.restore(call.store, body, query.name))


@ROUTES.add("POST", "/backup", reply=backups.Restored, limit_mb=backups.BACKUP_LIMIT_MB)
def restore_everything(call: Call, body: Chunks) -> object:
    """Add what a backup holds. Nothing is replaced, and what is here already is left out."""
    return backups.restore_everything(call.store, body)
