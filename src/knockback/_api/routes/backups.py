"""A fight as one file, out and in."""

from collections.abc import Generator
from functools import partial

from knockback._api import messages
from knockback._api.endpoint import FIGHT, Call, Response, Routes
from knockback._fight.views.gm import View
from knockback._services import backups, fights
from knockback._text.encoding import MEGABYTE

ROUTES = Routes()

_FILE = "application/octet-stream"


@ROUTES.add("GET", f"{FIGHT}/export", reply=_FILE)
def export(call: Call) -> object:
    """The fight as one file."""
    chunks = _chunks(call)
    next(chunks)
    return Response(chunks, _FILE)


def _chunks(call: Call) -> Generator[bytes, None, None]:
    with backups.exported(call.store, call.fight) as copy, copy.open("rb") as file:
        yield b""  # any refusal has come by now, before a response begins
        yield from iter(partial(file.read, MEGABYTE), b"")


@ROUTES.add(
    "POST",
    "/restore",
    body=bytes,
    query=messages.NameQuery,
    reply=View,
    limit_mb=backups.RESTORE_LIMIT_MB,
    streamed=True,
)
def restore(call: Call) -> object:
    """Bring in an exported fight."""
    return fights.view(call.store, backups.restore(call.store, call.body, call.query.name))
