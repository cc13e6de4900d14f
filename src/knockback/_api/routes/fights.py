"""Rulings and fights."""

import msgspec

from knockback._api import messages
from knockback._api.catalogue import Catalogue, catalogue
from knockback._api.endpoint import FIGHT, Call, Routes
from knockback._contract import legal
from knockback._fight.action_types import Attack
from knockback._fight.history.perform import Guard
from knockback._fight.views.gm import View
from knockback._fight.views.preview import Preview, QuickRuling, preview_of, quick_ruling
from knockback._fight.views.replies import (
    ActionMessage,
    BriefReply,
    DoneReply,
    HeldReply,
    NeedsReply,
)
from knockback._games.registry import any_request
from knockback._games.rulings import odds_of, rule_on
from knockback._importers.recognise import FILE_LIMIT_MB, read_any
from knockback._render import json_schema
from knockback._services import fights, importing, portraits, seating
from knockback._services.answers import answered
from knockback._services.posting import entry_text, log_text, status_text
from knockback._space.materials import toughness_of
from knockback._space.things import Wall
from knockback._store.listing import Listing

ROUTES = Routes()
PICTURE_LIMIT_MB = 50


@ROUTES.add(
    "POST", "/resolve", body=any_request(), reply=json_schema.PARTS["answer"], access="players"
)
def resolve(call: Call) -> object:
    """Rule on one hit."""
    return rule_on(legal(call.body))


@ROUTES.add("POST", "/odds", body=any_request(), reply=json_schema.Odds, access="players")
def odds(call: Call) -> object:
    """The exact odds of one hit."""
    return odds_of(legal(call.body)).to_dict()


@ROUTES.add("POST", "/card", body=any_request(), reply=QuickRuling, access="players")
def card(call: Call) -> object:
    """A ruling card and the odds, for every trade."""
    return quick_ruling(legal(call.body))


@ROUTES.add("GET", "/catalogue", reply=Catalogue, access="players")
def get_catalogue(call: Call) -> object:
    """The games with their fields and rules, the materials, and the ready-made fights."""
    return catalogue()


@ROUTES.add("GET", "/toughness", query=messages.ToughnessQuery)
def toughness(call: Call) -> object:
    """The Toughness in force for a wall that is made so."""
    wall = Wall(start=(0, 0), end=(0, 0), **msgspec.structs.asdict(call.query))
    return {"toughness": toughness_of(wall)}


@ROUTES.add("GET", "/fights", reply=list[Listing])
def list_fights(call: Call) -> object:
    """All fights, the latest played first."""
    return fights.listings(call.store)


@ROUTES.add("POST", "/fights", body=messages.NewFight, reply=View)
def new_fight(call: Call) -> object:
    """Start a fight, from a game, a backdrop or an example, and with another fight's party."""
    name = fights.new_fight(call.store, **msgspec.structs.asdict(call.body))
    return fights.view(call.store, name)


@ROUTES.add("POST", f"{FIGHT}/rename", body=messages.NewName, reply=View)
def rename_fight(call: Call) -> object:
    """Give a fight another name. If it is on the table it stays there, with its seats."""
    return fights.view(call.store, seating.rename_fight(call.store, call.fight, call.body.name))


@ROUTES.add("POST", f"{FIGHT}/duplicate", body=messages.Duplicate, reply=View)
def duplicate_fight(call: Call) -> object:
    """Copy a fight, with its history, under another name."""
    name = fights.duplicate(call.store, call.fight, call.body.name, call.body.request_id)
    return fights.view(call.store, name)


@ROUTES.add("GET", FIGHT, reply=View)
def get_fight(call: Call) -> object:
    """The fight as the GM sees it, with its latest log entries."""
    return fights.view(call.store, call.fight)


@ROUTES.add("DELETE", FIGHT)
def delete_fight(call: Call) -> object:
    """Delete a fight for good."""
    seating.delete_fight(call.store, call.fight)
    return {"status": "done"}


@ROUTES.add(
    "POST",
    f"{FIGHT}/actions",
    body=ActionMessage,
    query=messages.ActionQuery,
    reply=[DoneReply, NeedsReply, HeldReply, BriefReply],
)
def post_action(call: Call) -> object:
    """Do one thing. A stale `version` is refused, and a repeated `request_id` applies once."""
    order, act = call.body, fights.act_briefly if call.query.brief else fights.act
    return act(call.store, call.fight, order.action, Guard(order.version, order.request_id))


@ROUTES.add("POST", f"{FIGHT}/preview", body=Attack, query=messages.PreviewQuery, reply=Preview)
def preview(call: Call) -> object:
    """The path and the exact odds of an attack, for every trade. Nothing is stored."""
    hit = call.query.hit
    fight = (
        fights.fight_named(call.store, call.fight)
        if hit is None
        else fights.before_hit(call.store, call.fight, hit)
    )
    return preview_of(fight, call.body)


@ROUTES.add("GET", f"{FIGHT}/log", query=messages.LogQuery, reply="text/markdown")
def log(call: Call) -> object:
    """The story as Markdown, or one entry of it: what the players may know, unless `gm`."""
    if (version := call.query.version) is not None:
        return entry_text(call.store, call.fight, version, call.query.gm)
    return log_text(call.store, call.fight, call.query.gm)


@ROUTES.add("GET", f"{FIGHT}/status", query=messages.StatusQuery, reply="text/markdown")
def status(call: Call) -> object:
    """The turn order and everyone's state as Markdown: what the players may know, unless `gm`."""
    return status_text(call.store, call.fight, call.query.gm)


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
    return importing.lay_picture(
        call.store, call.fight, call.body, query.width_ft, query.height_ft, guard
    )


@ROUTES.add(
    "POST",
    f"{FIGHT}/portraits",
    body=bytes,
    query=messages.PortraitQuery,
    reply=DoneReply,
    limit_mb=portraits.PORTRAIT_LIMIT_MB,
)
def post_portrait(call: Call) -> object:
    """Make a PNG, JPEG, WebP or GIF the token of a combatant."""
    guard = Guard(call.query.version, call.query.request_id)
    return portraits.portray_in_fight(call.store, call.fight, call.query.who, call.body, guard)


@ROUTES.add("POST", "/import", body=bytes, query=messages.ReadQuery, limit_mb=FILE_LIMIT_MB)
def read_file(call: Call) -> object:
    """Report what a file or pasted text holds. Nothing is stored."""
    query = call.query
    found = read_any(call.body, query.game, query.grid_ft, query.floor)
    return answered(found, _answers(query.answer)).to_dict()


def _answers(typed: str) -> list[str]:
    return [*filter(None, typed.split("|"))]


@ROUTES.add(
    "POST",
    f"{FIGHT}/import",
    body=bytes,
    query=messages.ImportQuery,
    reply=DoneReply,
    limit_mb=FILE_LIMIT_MB,
)
def import_file(call: Call) -> object:
    """Put a file's map or characters into the fight, unless a question about one is open."""
    query = call.query
    found = read_any(
        call.body, fights.fight_named(call.store, call.fight).game, query.grid_ft, query.floor
    )
    found = answered(found, _answers(query.answer), query.waive)
    guard = Guard(query.version, query.request_id)
    return importing.keep_in_fight(call.store, call.fight, found, query.force, guard)
