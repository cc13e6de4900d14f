"""The characters kept for any fight."""

from knockback._api import messages
from knockback._api.endpoint import Call, Response, Routes
from knockback._importers.roster.writing import write_roster
from knockback._services.backups import Restored, roster_copies, take_in_roster_copies
from knockback._services.portraits import PORTRAIT_LIMIT_MB, portray_in_roster, roster_portrait
from knockback._services.roster import forget, in_roster, keep_in_roster, named_in_full
from knockback._text.pictures import picture_type

ROUTES = Routes()


@ROUTES.add("GET", "/roster")
def get_roster(call: Call) -> object:
    """The characters kept for any fight, and any other copies that a sync has left."""
    copies = roster_copies(call.store)
    return {"characters": in_roster(call.store)} | ({"copies": copies} if copies else {})


@ROUTES.add("POST", "/roster")
def post_roster(call: Call, body: messages.Keep) -> object:
    """Keep characters. One that is there already is replaced only with `force` or `replaces`."""
    keep_in_roster(call.store, body.characters, body.force, body.replaces)
    return get_roster(call)


@ROUTES.add("DELETE", "/roster")
def delete_from_roster(call: Call, query: messages.KeptQuery) -> object:
    """Remove a character from the roster, by its whole name."""
    forget(call.store, query.name, query.game)
    return get_roster(call)


@ROUTES.add("POST", "/roster/copies", reply=Restored)
def take_in_copies(call: Call) -> object:
    """Add what a sync's other copies of the roster hold. Nothing is replaced."""
    return take_in_roster_copies(call.store)


@ROUTES.add("POST", "/roster/portraits", limit_mb=PORTRAIT_LIMIT_MB)
def post_roster_portrait(call: Call, body: bytes, query: messages.KeptQuery) -> object:
    """Make a PNG, JPEG, WebP or GIF the token of a character in the roster."""
    sheet = named_in_full(call.store, query.name, query.game)
    portray_in_roster(call.store, sheet, body)
    return get_roster(call)


@ROUTES.add("GET", "/roster/pictures/{id}", reply="image/*")
def get_roster_picture(call: Call) -> object:
    """The picture that a character's `portrait` names."""
    data = roster_portrait(call.store, call.path["id"])
    return Response(data, picture_type(data) or "application/octet-stream", lasting=True)


@ROUTES.add("GET", "/roster.csv", reply="text/csv")
def export_roster(call: Call) -> object:
    """The roster as a spreadsheet."""
    return write_roster(in_roster(call.store)).encode("utf-8-sig")
