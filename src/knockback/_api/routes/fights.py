"""Rulings and fights."""

from typing import Any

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
_AnyRequest: Any = any_request()


@ROUTES.add("POST", "/resolve", reply=json_schema.PARTS["answer"], access="players")
def resolve(call: Call, body: _AnyRequest) -> object:
    """Rule on one hit."""
    return rule_on(legal(body))


@ROUTES.add("POST", "/odds", reply=json_schema.Odds, access="players")
def odds(call: Call, body: _AnyRequest) -> object:
    """The exact odds of one hit."""
    return odds_of(legal(body)).to_dict()


@ROUTES.add("POST", "/card", reply=QuickRuling, access="players")
def card(call: Call, body: _AnyRequest) -> object:
    """A ruling card and the odds, for every trade."""
    return quick_ruling(legal(body))


@ROUTES.add("GET", "/catalogue", reply=Catalogue, access="players")
def get_catalogue(call: Call) -> object:
    """The games with their fields and rules, the materials, and the ready-made fights."""
    return catalogue()


@ROUTES.add("GET", "/toughness")
def toughness(call: Call, query: messages.ToughnessQuery) -> object:
    """The Toughness in force for a wall that is made so."""
    wall = Wall(start=(0, 0), end=(0, 0), **msgspec.structs.asdict(query))
    return {"toughness": toughness_of(wall)}


@ROUTES.add("GET", "/fights", reply=list[Listing])
def list_fights(call: Call) -> object:
    """All fights, the latest played first."""
    return fights.listings(call.store)


@ROUTES.add("POST", "/fights", reply=View)
def new_fight(call: Call, body: messages.NewFight) -> object:
    """Start a fight, from a game, a backdrop or an example, and with another fight's party."""
    name = fights.new_fight(call.store, **msgspec.structs.asdict(body))
    return fights.view(call.store, name)


@ROUTES.add("POST", f"{FIGHT}/rename", reply=View)
def rename_fight(call: Call, body: messages.NewName) -> object:
    """Give a fight another name. If it is on the table it stays there, with its seats."""
    return fights.view(call.store, seating.rename_fight(call.store, call.fight, body.name))


@ROUTES.add("POST", f"{FIGHT}/duplicate", reply=View)
def duplicate_fight(call: Call, body: messages.Duplicate) -> object:
    """Copy a fight, with its history, under another name."""
    name = fights.duplicate(call.store, call.fight, body.name, body.request_id)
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


@ROUTES.add("POST", f"{FIGHT}/actions", reply=[DoneReply, NeedsReply, HeldReply, BriefReply])
def post_action(call: Call, body: ActionMessage, query: messages.ActionQuery) -> object:
    """Do one thing. A stale `version` is refused, and a repeated `request_id` applies once."""
    act = fights.act_briefly if query.brief else fights.act
    return act(call.store, call.fight, body.action, Guard(body.version, body.request_id))


@ROUTES.add("POST", f"{FIGHT}/preview", reply=Preview)
def preview(call: Call, body: Attack, query: messages.PreviewQuery) -> object:
    """The path and the exact odds of an attack, for every trade. Nothing is stored."""
    if query.hit is None:
        return preview_of(fights.fight_named(call.store, call.fight), body)
    return preview_of(fights.before_hit(call.store, call.fight, query.hit), body)


@ROUTES.add("GET", f"{FIGHT}/log", reply="text/markdown")
def log(call: Call, query: messages.LogQuery) -> object:
    """The story as Markdown, or one entry of it: what the players may know, unless `gm`."""
    if (version := query.version) is not None:
        return entry_text(call.store, call.fight, version, query.gm)
    return log_text(call.store, call.fight, query.gm)


@ROUTES.add("GET", f"{FIGHT}/status", reply="text/markdown")
def status(call: Call, query: messages.StatusQuery) -> object:
    """The turn order and everyone's state as Markdown: what the players may know, unless `gm`."""
    return status_text(call.store, call.fight, query.gm)


@ROUTES.add("POST", f"{FIGHT}/pictures", reply=DoneReply, limit_mb=PICTURE_LIMIT_MB)
def post_picture(call: Call, body: bytes, query: messages.PictureQuery) -> object:
    """Lay a PNG, JPEG, WebP or GIF under the map, which takes its size."""
    guard = Guard(query.version, query.request_id)
    return importing.lay_picture(
        call.store, call.fight, body, query.width_ft, query.height_ft, guard
    )


@ROUTES.add("POST", f"{FIGHT}/portraits", reply=DoneReply, limit_mb=portraits.PORTRAIT_LIMIT_MB)
def post_portrait(call: Call, body: bytes, query: messages.PortraitQuery) -> object:
    """Make a PNG, JPEG, WebP or GIF the token of a combatant."""
    guard = Guard(query.version, query.request_id)
    return importing.portray_in_fight(call.store, call.fight, query.who, body, guard)


@ROUTES.add("POST", "/import", limit_mb=FILE_LIMIT_MB)
def read_file(call: Call, body: bytes, query: messages.ReadQuery) -> object:
    """Report what a file or pasted text holds. Nothing is stored."""
    found = read_any(body, query.game, query.grid_ft, query.floor)
    return answered(found, _answers(query.answer)).to_dict()


def _answers(typed: str) -> list[str]:
    return [*filter(None, typed.split("|"))]


@ROUTES.add("POST", f"{FIGHT}/import", reply=DoneReply, limit_mb=FILE_LIMIT_MB)
def import_file(call: Call, body: bytes, query: messages.ImportQuery) -> object:
    """Put a file's map or characters into the fight, unless a question about one is open."""
    found = read_any(
        body, fights.fight_named(call.store, call.fight).game, query.grid_ft, query.floor
    )
    found = answered(found, _answers(query.answer), query.waive)
    guard = Guard(query.version, query.request_id)
    return importing.keep_in_fight(call.store, call.fight, found, query.force, guard)
