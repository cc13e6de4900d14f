"""The characters kept for any fight."""

from knockback._api import messages
from knockback._api.endpoint import Call
from knockback._api.routes.listing import Routes
from knockback._importers.roster import write_roster
from knockback._services.roster import forget, keep_in_roster
from knockback._store import roster

ROUTES = Routes()


@ROUTES.add("GET", "/roster")
def get_roster(call: Call) -> object:
    """The characters kept for any fight."""
    return {"characters": roster.characters()}


@ROUTES.add("POST", "/roster", body=messages.Keep)
def post_roster(call: Call) -> object:
    """Keep characters. One that is there already is replaced only with `force` or `replaces`."""
    keep_in_roster(call.body.characters, call.body.force, call.body.replaces)
    return get_roster(call)


@ROUTES.add("DELETE", "/roster", query=messages.ForgetQuery)
def delete_from_roster(call: Call) -> object:
    """Remove a character from the roster, by its whole name."""
    forget(call.query.name, call.query.game)
    return get_roster(call)


@ROUTES.add("GET", "/roster.csv", reply="text/csv")
def export_roster(call: Call) -> object:
    """The roster as a spreadsheet."""
    return write_roster(roster.characters()).encode("utf-8-sig")
