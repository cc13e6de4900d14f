"""The routes under /api/v1. A handler's docstring is its description in openapi.json."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from starlette.responses import Response, StreamingResponse

from knockback._contract import legal, odds_of, rule_on
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.actions import Strike
from knockback._games.table import AnyRequest
from knockback._importers.recognise import FILE_LIMIT_MB, read_any
from knockback._importers.roster import write_roster
from knockback._render import json_schema
from knockback._render.fight import entry_markdown, log_markdown
from knockback._services import fights, importing, previewing, viewing
from knockback._services.acting import Paused, Terms, act
from knockback._services.players import PlayersView, for_players
from knockback._store import fights_folder, roster
from knockback._store.fight_file import Logged
from knockback._text.pictures import picture_type
from knockback._web import messages
from knockback._web.catalogue import Catalogue, catalogue
from knockback._web.endpoint import Call, Endpoint
from knockback._web.sharing import Sharing, sharing_of

PICTURE_LIMIT_MB = 50

ENDPOINTS: list[Endpoint] = []

_Handler = Callable[[Call], object]
_FIGHT = "/fights/{name}"
_FILE = "application/octet-stream"
_EVENTS = "text/event-stream"


def _route(
    method: Literal["GET", "POST", "DELETE"], path: str, **details: Any
) -> Callable[[_Handler], _Handler]:
    def register(handle: _Handler) -> _Handler:
        ENDPOINTS.append(Endpoint(method, path, handle, **details))
        return handle

    return register


@_route("POST", "/resolve", body=AnyRequest, reply=json_schema.PARTS["answer"], for_players=True)
def resolve(call: Call) -> object:
    """Rule on one hit."""
    return rule_on(legal(call.body))


@_route("POST", "/odds", body=AnyRequest, reply=json_schema.Odds, for_players=True)
def odds(call: Call) -> object:
    """The exact odds of one hit."""
    return odds_of(legal(call.body)).to_dict()


@_route("POST", "/card", body=AnyRequest, reply=previewing.QuickRuling, for_players=True)
def card(call: Call) -> object:
    """A ruling card and the odds, for every trade."""
    return previewing.quick_ruling(legal(call.body))


@_route("GET", "/catalogue", reply=Catalogue, for_players=True)
def get_catalogue(call: Call) -> object:
    """The games with their fields and rules, the materials, and the ready-made fights."""
    return catalogue()


@_route("GET", "/fights", reply=list[fights_folder.Listing])
def list_fights(call: Call) -> object:
    """All fights, the latest played first."""
    return fights_folder.listings()


@_route("POST", "/fights", body=messages.NewFight, reply=viewing.View)
def new_fight(call: Call) -> object:
    """Start a fight, from a game or an example."""
    return viewing.view(fights.new_fight(call.body.name, call.body.game, call.body.example))


@_route("GET", _FIGHT, reply=viewing.View)
def get_fight(call: Call) -> object:
    """The fight as the GM sees it, with its latest log entries."""
    return viewing.view(call.fight)


@_route("DELETE", _FIGHT)
def delete_fight(call: Call) -> object:
    """Delete a fight for good."""
    fights.delete(call.fight)
    return {"status": "done"}


@_route("POST", f"{_FIGHT}/actions", body=messages.Order, reply=[messages.Done, messages.Wanting])
def post_action(call: Call) -> object:
    """Do one thing. A stale `version` is refused, and a repeated `request_id` applies once."""
    order = call.body
    return _acted(call, act(call.fight, order.action, Terms(order.version, order.request_id)))


@_route("POST", f"{_FIGHT}/preview", body=Strike, reply=previewing.Preview)
def preview(call: Call) -> object:
    """The path and the exact odds of an attack, for every trade. Nothing is stored."""
    return previewing.preview(viewing.fight_named(call.fight), call.body)


@_route("GET", f"{_FIGHT}/events", reply=_EVENTS)
def events(call: Call) -> object:
    """Server-sent events: `view` now and at each change, `ping` when idle, `gone` on failure."""
    return StreamingResponse(
        call.request.app.state.hub.follow(call.fight, "gm"), media_type=_EVENTS
    )


@_route("GET", f"{_FIGHT}/players", reply=PlayersView, for_players=True)
def players_view(call: Call) -> object:
    """The fight as the players may see it."""
    with _hushed():
        return for_players(viewing.view(call.fight))


@_route("GET", f"{_FIGHT}/players/events", reply=_EVENTS, for_players=True)
def players_events(call: Call) -> object:
    """Server-sent events with the players' view."""
    return StreamingResponse(
        call.request.app.state.hub.follow(call.fight, "players"), media_type=_EVENTS
    )


@_route("GET", "/latest", for_players=True)
def latest(call: Call) -> object:
    """The name of the fight that was played last, or null."""
    return {"name": next((each.name for each in fights_folder.listings() if each.game), None)}


@_route("GET", f"{_FIGHT}/sharing", reply=Sharing)
def sharing(call: Call) -> object:
    """The address of the players' screen, and its QR code when the network can reach it."""
    return sharing_of(call.request.app.state.site, call.fight)


@_route("GET", f"{_FIGHT}/log", query=messages.LogQuery, reply="text/markdown")
def log(call: Call) -> object:
    """The whole log as Markdown, or one entry of it."""
    if call.query.version is not None:
        return entry_markdown(viewing.logged(call.fight, call.query.version).entry)
    view = viewing.view(call.fight, entries=None)
    return log_markdown(view.name, (each.entry for each in view.log))


@_route("GET", f"{_FIGHT}/pictures/{{id}}", reply="image/*", for_players=True)
def get_picture(call: Call) -> object:
    """A map's picture."""
    with _hushed():
        data = fights.picture(call.fight, call.path["id"])
    # Uploads are never SVG, but the examples are; the policy on every response disarms scripts.
    kept = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(data, media_type=picture_type(data) or "image/svg+xml", headers=kept)


@_route(
    "POST",
    f"{_FIGHT}/pictures",
    body=bytes,
    query=messages.PictureQuery,
    reply=messages.Done,
    limit_mb=PICTURE_LIMIT_MB,
)
def post_picture(call: Call) -> object:
    """Lay a PNG, JPEG, WebP or GIF under the map, which takes its size."""
    query = call.query
    terms = Terms(query.version, query.request_id)
    return _acted(
        call, importing.lay_picture(call.fight, call.body, query.width_ft, query.height_ft, terms)
    )


@_route("GET", f"{_FIGHT}/export", reply=_FILE)
def export(call: Call) -> object:
    """The fight as one file."""
    return fights_folder.export(call.fight)


@_route(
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


@_route("POST", "/import", body=bytes, query=messages.ReadQuery, limit_mb=FILE_LIMIT_MB)
def read_file(call: Call) -> object:
    """Report what a file or pasted text holds. Nothing is stored."""
    return read_any(call.body, call.query.game, call.query.grid_ft).to_dict()


@_route(
    "POST",
    f"{_FIGHT}/import",
    body=bytes,
    query=messages.ImportQuery,
    reply=messages.Done,
    limit_mb=FILE_LIMIT_MB,
)
def import_file(call: Call) -> object:
    """Put a file's map or characters into the fight."""
    query = call.query
    found = read_any(call.body, viewing.fight_named(call.fight).game, query.grid_ft)
    terms = Terms(query.version, query.request_id)
    return _acted(call, importing.keep_in_fight(call.fight, found, query.force, terms))


@_route("GET", "/roster")
def get_roster(call: Call) -> object:
    """The characters kept for any fight."""
    return {"characters": roster.characters()}


@_route("POST", "/roster", body=messages.Keep)
def post_roster(call: Call) -> object:
    """Keep characters. One that is there already is replaced only with `force`."""
    importing.keep_in_roster(call.body.characters, call.body.force)
    return get_roster(call)


@_route("DELETE", "/roster", query=messages.ForgetQuery)
def delete_from_roster(call: Call) -> object:
    """Remove a character from the roster."""
    importing.forget(call.query.name, call.query.game)
    return get_roster(call)


@_route("GET", "/roster.csv", reply="text/csv")
def export_roster(call: Call) -> object:
    """The roster as a spreadsheet."""
    return write_roster(roster.characters()).encode("utf-8-sig")


@contextmanager
def _hushed() -> Iterator[None]:
    """An error's own words may name the GM's other fights, or files."""
    try:
        yield
    except KnockbackError:
        raise NotFoundError("This is not on the table.") from None


def _acted(call: Call, result: Logged | Paused) -> messages.Done | messages.Wanting:
    if isinstance(result, Paused):
        waiting = result.waiting
        return messages.Wanting(
            "needs", waiting.need, waiting.target, waiting.steps, result.version
        )
    call.request.app.state.hub.nudge(call.fight)
    return messages.Done("done", result, viewing.view(call.fight))
