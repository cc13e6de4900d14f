"""Watching: the GM's streams, the players' screen, and the links to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from knockback._api import feeds
from knockback._api.endpoint import FIGHT, Call, Response, Routes
from knockback._api.feeds import gm_changes, whole_views, whole_views_while_shown
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.views import players
from knockback._services import fights
from knockback._services.screens import Lobby, PlayersScreen, seated_players
from knockback._services.seating import NOT_ON_THE_TABLE, fight_shown, is_shown, table_now
from knockback._text.pictures import picture_type

ROUTES = Routes()
_EVENTS = "text/event-stream"


@ROUTES.add("GET", f"{FIGHT}/events", reply=_EVENTS)
def events(call: Call) -> object:
    """Server-sent events: `view` now and at each change, `ping` when idle, `gone` on failure."""
    return whole_views(call.fight, for_players=False)


@ROUTES.add("GET", f"{FIGHT}/changes", reply=_EVENTS)
def changes(call: Call) -> object:
    """Server-sent events: the `whole` of {view, hosting}, then a JSON `patch` at each change."""
    return gm_changes(call.fight)


@ROUTES.add("GET", f"{FIGHT}/players", reply=players.PlayersView, access="players")
def players_view(call: Call) -> object:
    """The fight as the players may see it. Only the GM may ask for one that is not on the table."""
    with _only_if_shown(call):
        return fights.view_for_players(call.store, call.fight)


@ROUTES.add("GET", f"{FIGHT}/players/events", reply=_EVENTS, access="players")
def players_events(call: Call) -> object:
    """Server-sent events with the players' view."""
    if call.caller.is_gm:
        return whole_views(call.fight, for_players=True)
    return whole_views_while_shown(call.fight)


@ROUTES.add("GET", "/latest", access="players")
def latest(call: Call) -> object:
    """The name of the fight that is on the table, or null."""
    return {"name": table_now(call.store).shown}


@ROUTES.add("GET", "/table", reply=PlayersScreen, access="players")
def get_table(call: Call) -> object:
    """The fight that is on the table as the players see it, and the caller's own seat."""
    with suppress(NotFoundError), fight_shown(call.store, at := table_now(call.store)) as history:
        sat = seated_players(at, history)
        seat = sat.seats.get(call.caller.seat.id) if call.caller.seat else None
        return PlayersScreen(
            call.screens.lobby(sat, history.identity()), players.players_view(history), seat
        )
    return PlayersScreen(Lobby(), None, None)


@ROUTES.add("GET", "/table/changes", reply=_EVENTS, access="players")
def table_changes(call: Call) -> object:
    """Server-sent events: the `whole` of /table, then a JSON `patch` at each change."""
    return feeds.table_changes(call.caller.seat.id if call.caller.seat else None)


@ROUTES.add("GET", f"{FIGHT}/pictures/{{id}}", reply="image/*", access="players")
def get_picture(call: Call) -> object:
    """The map's picture, or a portrait. A player gets only those that are in sight."""
    with _only_if_shown(call):
        data = fights.picture(call.store, call.fight, call.path["id"], not call.caller.is_gm)
    # Uploads are never SVG, but the examples are; the policy on every response disarms scripts.
    return Response(data, picture_type(data) or "image/svg+xml", lasting=True)


@contextmanager
def _only_if_shown(call: Call) -> Iterator[None]:
    """An error's own words may name the GM's other fights, or files."""
    if not (call.caller.is_gm or is_shown(call.fight, table_now(call.store))):
        raise NotFoundError(NOT_ON_THE_TABLE)
    try:
        yield
    except KnockbackError:
        raise NotFoundError(NOT_ON_THE_TABLE) from None
