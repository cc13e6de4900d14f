"""A fight as one file, out and in."""

from knockback._services import fights, viewing
from knockback._store import fights_folder
from knockback._web import messages
from knockback._web.endpoint import Call
from knockback._web.routes.table import FIGHT, Routes

ROUTES = Routes()
_FILE = "application/octet-stream"


@ROUTES.add("GET", f"{FIGHT}/export", reply=_FILE)
def export(call: Call) -> object:
    """The fight as one file."""
    return fights_folder.export(call.fight)


@ROUTES.add(
    "POST",
    "/restore",
    body=bytes,
    query=messages.NameQuery,
    reply=viewing.View,
    limit_mb=fights.EXPORT_LIMIT_MB,
)
def restore(call: Call) -> object:
    """Bring in an exported fight."""
    return viewing.view(fights.restore(call.body, call.query.name))
