"""A fight as one file, out and in."""

from contextlib import ExitStack

from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from knockback._api import messages
from knockback._api.endpoint import Call
from knockback._api.routes.listing import FIGHT, Routes
from knockback._fight.views.gm import View
from knockback._services import fights
from knockback._store import fights_folder

ROUTES = Routes()
_FILE = "application/octet-stream"


class _Export(FileResponse):
    """A copy on disk, which goes when it has been sent or the download breaks off."""

    def __init__(self, name: str) -> None:
        with ExitStack() as cleanup:
            fights_folder.export(name, copy := cleanup.enter_context(fights_folder.scratch()))
            super().__init__(copy, media_type=_FILE)
            self._cleanup = cleanup.pop_all()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._cleanup.close()


@ROUTES.add("GET", f"{FIGHT}/export", reply=_FILE)
def export(call: Call) -> object:
    """The fight as one file."""
    return _Export(call.fight)


@ROUTES.add(
    "POST",
    "/restore",
    body=bytes,
    query=messages.NameQuery,
    reply=View,
    limit_mb=fights_folder.FIGHT_LIMIT_MB,
    streamed=True,
)
def restore(call: Call) -> object:
    """Bring in an exported fight."""
    return fights.view(fights_folder.restore(call.body, call.query.name))
