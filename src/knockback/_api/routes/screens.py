"""Watching: the GM's streams, the players' screen, and the links to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.responses import Response

from knockback._api import messages
from knockback._api.endpoint import Call
from knockback._api.routes.listing import FIGHT, Routes
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.views import players
from knockback._server import streams
from knockback._server.sharing import Sharing, sharing_of
from knockback._services import fights
from knockback._services.screens import Lobby, PlayersScreen, seated_players
from knockback._services.seating import NOT_ON_THE_TABLE, fight_shown, is_shown
from knockback._store.table import table
from knockback._text.pictures import picture_type

ROUTES = Routes()
_EVENTS = "text/event-stream"


@ROUTES.add("GET", f"{FIGHT}/events", reply=_EVENTS)
def events(call: Call) -> object:
    """Server-sent events: `view` now and at each change, `ping` when idle, `gone` on failure."""
    return streams.whole_views(call.hub, call.fight, for_players=False)


@ROUTES.add("GET", f"{FIGHT}/changes", reply=_EVENTS)
def changes(call: Call) -> object:
    """Server-sent events: the `whole` of {view, hosting}, then a JSON `patch` at each change."""
    return streams.gm_changes(call.hub, call.fight)


@ROUTES.add("GET", f"{FIGHT}/players", reply=players.PlayersView, access="players")
def players_view(call: Call) -> object:
    """The fight as the players may see it. Only the GM may ask for one that is not on the table."""
    with _only_if_shown(call):
        return fights.view_for_players(call.fight)


@ROUTES.add("GET", f"{FIGHT}/players/events", reply=_EVENTS, access="players")
def players_events(call: Call) -> object:
    """Server-sent events with the players' view."""
    if call.is_gm:
        return streams.whole_views(call.hub, call.fight, for_players=True)
    return streams.whole_views_while_shown(call.hub, call.fight)


@ROUTES.add("GET", "/latest", access="players")
def latest(call: Call) -> object:
    """The name of the fight that is on the table, or null."""
    return {"name": table().shown}


@ROUTES.add("GET", "/table", reply=PlayersScreen, access="players")
def get_table(call: Call) -> object:
    """The fight that is on the table as the players see it, and the caller's own seat."""
    with suppress(NotFoundError), fight_shown(at := table()) as history:
        sat = seated_players(at, history)
        seat = sat.seats.get(call.seat.id) if call.seat else None
        return PlayersScreen(
            call.hub.lobby(sat, history.identity()), players.players_view(history), seat
        )
    return PlayersScreen(Lobby(), None, None)


@ROUTES.add("GET", "/table/changes", reply=_EVENTS, access="players")
def table_changes(call: Call) -> object:
    """Server-sent events: the `whole` of /table, then a JSON `patch` at each change."""
    return streams.table_changes(call.hub, call.seat.id if call.seat else None)


@ROUTES.add("GET", f"{FIGHT}/sharing", query=messages.SharingQuery, reply=Sharing)
def sharing(call: Call) -> object:
    """The players' link and, when the network can reach it, the GM's, with their QR codes."""
    return sharing_of(call.request.app.state.settings, call.query.address)


@ROUTES.add("GET", f"{FIGHT}/pictures/{{id}}", reply="image/*", access="players")
def get_picture(call: Call) -> object:
    """A map's picture."""
    with _only_if_shown(call):
        data = fights.picture(call.fight, call.path["id"])
    # Uploads are never SVG, but the examples are; the policy on every response disarms scripts.
    kept = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(data, media_type=picture_type(data) or "image/svg+xml", headers=kept)


@contextmanager
def _only_if_shown(call: Call) -> Iterator[None]:
    """An error's own words may name the GM's other fights, or files."""
    if not (call.is_gm or is_shown(call.fight, table())):
        raise NotFoundError(NOT_ON_THE_TABLE)
    try:
        yield
    except KnockbackError:
        raise NotFoundError(NOT_ON_THE_TABLE) from None
