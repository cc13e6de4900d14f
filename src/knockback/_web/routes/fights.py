"""Rulings and fights."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from starlette.responses import Response

from knockback._contract import legal
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.actions import Attack
from knockback._fight.history import Guard
from knockback._fight.replies import ActionMessage, DoneReply, HeldReply, NeedsReply, Reply
from knockback._fight.views.gm import View
from knockback._fight.views.players import PlayersView
from knockback._fight.views.preview import Preview, QuickRuling, preview_of, quick_ruling
from knockback._games.rulings import odds_of, rule_on
from knockback._games.table import any_request
from knockback._importers.recognise import FILE_LIMIT_MB, read_any
from knockback._render import json_schema
from knockback._render.fight import entry_markdown, log_markdown
from knockback._services import fights, importing
from knockback._space.materials import toughness_of
from knockback._space.things import Wall
from knockback._store import fights_folder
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
    "POST", "/resolve", body=any_request(), reply=json_schema.PARTS["answer"], for_players=True
)
def resolve(call: Call) -> object:
    """Rule on one hit."""
    return rule_on(legal(call.body))


@ROUTES.add("POST", "/odds", body=any_request(), reply=json_schema.Odds, for_players=True)
def odds(call: Call) -> object:
    """The exact odds of one hit."""
    return odds_of(legal(call.body)).to_dict()


@ROUTES.add("POST", "/card", body=any_request(), reply=QuickRuling, for_players=True)
def card(call: Call) -> object:
    """A ruling card and the odds, for every trade."""
    return quick_ruling(legal(call.body))


@ROUTES.add("GET", "/catalogue", reply=Catalogue, for_players=True)
def get_catalogue(call: Call) -> object:
    """The games with their fields and rules, the materials, and the ready-made fights."""
    return catalogue()


@ROUTES.add("GET", "/toughness", query=messages.ToughnessQuery)
def toughness(call: Call) -> object:
    """The Toughness in force for a wall that is made so."""
    wall = Wall(start=(0, 0), end=(0, 0), **msgspec.structs.asdict(call.query))
    return {"toughness": toughness_of(wall)}


@ROUTES.add("GET", "/fights", reply=list[fights_folder.Listing])
def list_fights(call: Call) -> object:
    """All fights, the latest played first."""
    return fights_folder.listings()


@ROUTES.add("POST", "/fights", body=messages.NewFight, reply=View)
def new_fight(call: Call) -> object:
    """Start a fight, from a game or an example."""
    return fights.view(fights.new_fight(call.body.name, call.body.game, call.body.example))


@ROUTES.add("GET", FIGHT, reply=View)
def get_fight(call: Call) -> object:
    """The fight as the GM sees it, with its latest log entries."""
    return fights.view(call.fight)


@ROUTES.add("DELETE", FIGHT)
def delete_fight(call: Call) -> object:
    """Delete a fight for good."""
    fights_folder.delete(call.fight)
    return {"status": "done"}


@ROUTES.add(
    "POST", f"{FIGHT}/actions", body=ActionMessage, reply=[DoneReply, NeedsReply, HeldReply]
)
def post_action(call: Call) -> object:
    """Do one thing. A stale `version` is refused, and a repeated `request_id` applies once."""
    order = call.body
    return _acted(
        call, fights.act(call.fight, order.action, Guard(order.version, order.request_id))
    )


@ROUTES.add("POST", f"{FIGHT}/preview", body=Attack, query=messages.PreviewQuery, reply=Preview)
def preview(call: Call) -> object:
    """The path and the exact odds of an attack, for every trade. Nothing is stored."""
    hit = call.query.hit
    fight = fights.fight_named(call.fight) if hit is None else fights.before_hit(call.fight, hit)
    return preview_of(fight, call.body)


@ROUTES.add("GET", f"{FIGHT}/events", reply=_EVENTS)
def events(call: Call) -> object:
    """Server-sent events: `view` now and at each change, `ping` when idle, `gone` on failure."""
    return call.request.app.state.hub.stream(call.fight, "gm")


@ROUTES.add("GET", f"{FIGHT}/players", reply=PlayersView, for_players=True)
def players_view(call: Call) -> object:
    """The fight as the players may see it."""
    with _hushed():
        return fights.view_for_players(call.fight)


@ROUTES.add("GET", f"{FIGHT}/players/events", reply=_EVENTS, for_players=True)
def players_events(call: Call) -> object:
    """Server-sent events with the players' view."""
    return call.request.app.state.hub.stream(call.fight, "players")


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
        return entry_markdown(fights.logged(call.fight, call.query.version).entry)
    view = fights.view(call.fight, entries=None)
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
    reply=DoneReply,
    limit_mb=PICTURE_LIMIT_MB,
)
def post_picture(call: Call) -> object:
    """Lay a PNG, JPEG, WebP or GIF under the map, which takes its size."""
    query = call.query
    guard = Guard(query.version, query.request_id)
    return _acted(
        call, importing.lay_picture(call.fight, call.body, query.width_ft, query.height_ft, guard)
    )


@ROUTES.add("POST", "/import", body=bytes, query=messages.ReadQuery, limit_mb=FILE_LIMIT_MB)
def read_file(call: Call) -> object:
    """Report what a file or pasted text holds. Nothing is stored."""
    return read_any(call.body, call.query.game, call.query.grid_ft, call.query.floor).to_dict()


@ROUTES.add(
    "POST",
    f"{FIGHT}/import",
    body=bytes,
    query=messages.ImportQuery,
    reply=DoneReply,
    limit_mb=FILE_LIMIT_MB,
)
def import_file(call: Call) -> object:
    """Put a file's map or characters into the fight."""
    query = call.query
    found = read_any(call.body, fights.fight_named(call.fight).game, query.grid_ft, query.floor)
    guard = Guard(query.version, query.request_id)
    return _acted(call, importing.keep_in_fight(call.fight, found, query.force, guard))


@contextmanager
def _hushed() -> Iterator[None]:
    """An error's own words may name the GM's other fights, or files."""
    try:
        yield
    except KnockbackError:
        raise NotFoundError("This is not on the table.") from None


def _acted(call: Call, reply: Reply) -> Reply:
    call.request.app.state.hub.nudge(call.fight)
    return reply
