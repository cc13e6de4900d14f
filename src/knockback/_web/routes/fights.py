"""Rulings and fights."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.responses import Response, StreamingResponse

from knockback._contract import legal, odds_of, rule_on
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.actions import Strike
from knockback._games.table import AnyRequest
from knockback._importers.recognise import FILE_LIMIT_MB, read_any
from knockback._render import json_schema
from knockback._render.fight import entry_markdown, log_markdown
from knockback._services import fights, importing, previewing, viewing
from knockback._services.acting import Paused, Terms, act
from knockback._services.players import PlayersView, for_players
from knockback._store import fights_folder
from knockback._store.fight_file import Logged
from knockback._text.pictures import picture_type
from knockback._web import messages
from knockback._web.catalogue import Catalogue, catalogue
from knockback._web.endpoint import Call
from knockback._web.routes.table import FIGHT, Routes
from knockback._web.sharing import Sharing, sharing_of

ROUTES = Routes()
PICTURE_LIMIT_MB = 50
_EVENTS = "text/event-stream"


@ROUTES.add(
    "POST", "/resolve", body=AnyRequest, reply=json_schema.PARTS["answer"], for_players=True
)
def resolve(call: Call) -> object:
    """Rule on one hit."""
    return rule_on(legal(call.body))


@ROUTES.add("POST", "/odds", body=AnyRequest, reply=json_schema.Odds, for_players=True)
def odds(call: Call) -> object:
    """The exact odds of one hit."""
    return odds_of(legal(call.body)).to_dict()


@ROUTES.add("POST", "/card", body=AnyRequest, reply=previewing.QuickRuling, for_players=True)
def card(call: Call) -> object:
    """A ruling card and the odds, for every trade."""
    return previewing.quick_ruling(legal(call.body))


@ROUTES.add("GET", "/catalogue", reply=Catalogue, for_players=True)
def get_catalogue(call: Call) -> object:
    """The games with their fields and rules, the materials, and the ready-made fights."""
    return catalogue()


@ROUTES.add("GET", "/fights", reply=list[fights_folder.Listing])
def list_fights(call: Call) -> object:
    """All fights, the latest played first."""
    return fights_folder.listings()


@ROUTES.add("POST", "/fights", body=messages.NewFight, reply=viewing.View)
def new_fight(call: Call) -> object:
    """Start a fight, from a game or an example."""
    return viewing.view(fights.new_fight(call.body.name, call.body.game, call.body.example))


@ROUTES.add("GET", FIGHT, reply=viewing.View)
def get_fight(call: Call) -> object:
    """The fight as the GM sees it, with its latest log entries."""
    return viewing.view(call.fight)


@ROUTES.add("DELETE", FIGHT)
def delete_fight(call: Call) -> object:
    """Delete a fight for good."""
    fights.delete(call.fight)
    return {"status": "done"}


@ROUTES.add(
    "POST", f"{FIGHT}/actions", body=messages.Order, reply=[messages.Done, messages.Wanting]
)
def post_action(call: Call) -> object:
    """Do one thing. A stale `version` is refused, and a repeated `request_id` applies once."""
    order = call.body
    return _acted(call, act(call.fight, order.action, Terms(order.version, order.request_id)))


@ROUTES.add("POST", f"{FIGHT}/preview", body=Strike, reply=previewing.Preview)
def preview(call: Call) -> object:
    """The path and the exact odds of an attack, for every trade. Nothing is stored."""
    return previewing.preview(viewing.fight_named(call.fight), call.body)


@ROUTES.add("GET", f"{FIGHT}/events", reply=_EVENTS)
def events(call: Call) -> object:
    """Server-sent events: `view` now and at each change, `ping` when idle, `gone` on failure."""
    return StreamingResponse(
        call.request.app.state.hub.follow(call.fight, "gm"), media_type=_EVENTS
    )


@ROUTES.add("GET", f"{FIGHT}/players", reply=PlayersView, for_players=True)
def players_view(call: Call) -> object:
    """The fight as the players may see it."""
    with _hushed():
        return for_players(viewing.view(call.fight))


@ROUTES.add("GET", f"{FIGHT}/players/events", reply=_EVENTS, for_players=True)
def players_events(call: Call) -> object:
    """Server-sent events with the players' view."""
    return StreamingResponse(
        call.request.app.state.hub.follow(call.fight, "players"), media_type=_EVENTS
    )


@ROUTES.add("GET", "/latest", for_players=True)
def latest(call: Call) -> object:
    """The name of the fight that was played last, or null."""
    return {"name": next((each.name for each in fights_folder.listings() if each.game), None)}


@ROUTES.add("GET", f"{FIGHT}/sharing", reply=Sharing)
def sharing(call: Call) -> object:
    """The address of the players' screen, and its QR code when the network can reach it."""
    return sharing_of(call.request.app.state.site, call.fight)


@ROUTES.add("GET", f"{FIGHT}/log", query=messages.LogQuery, reply="text/markdown")
def log(call: Call) -> object:
    """The whole log as Markdown, or one entry of it."""
    if call.query.version is not None:
        return entry_markdown(viewing.logged(call.fight, call.query.version).entry)
    view = viewing.view(call.fight, entries=None)
    return log_markdown(view.name, (each.entry for each in view.log))


@ROUTES.add("GET", f"{FIGHT}/pictures/{{id}}", reply="image/*", for_players=True)
def get_picture(call: Call) -> object:
    """A map's picture."""
    with _hushed():
        data = fights.picture(call.fight, call.path["id"])
    # Uploads are never SVG, but the examples are; the policy on every response disarms scripts.
    kept = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(data, media_type=picture_type(data) or "image/svg+xml", headers=kept)


@ROUTES.add(
    "POST",
    f"{FIGHT}/pictures",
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


@ROUTES.add("POST", "/import", body=bytes, query=messages.ReadQuery, limit_mb=FILE_LIMIT_MB)
def read_file(call: Call) -> object:
    """Report what a file or pasted text holds. Nothing is stored."""
    return read_any(call.body, call.query.game, call.query.grid_ft).to_dict()


@ROUTES.add(
    "POST",
    f"{FIGHT}/import",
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
