"""Seats: the GM hosts them, and a player plays from one."""

from contextlib import suppress

import msgspec
from msgspec import UNSET, structs

from knockback._api import messages
from knockback._api.endpoint import FIGHT, Call, Response, Routes
from knockback._errors import NotFoundError
from knockback._fight.history.perform import Guard
from knockback._fight.seats.arrow import arrow_of
from knockback._fight.seats.requests import SeatAnswer, SeatAttack
from knockback._fight.views.preview import Preview
from knockback._schema.typed import read_integer
from knockback._services import seat_play, seating
from knockback._services.screens import Hosting, SeatedPlayers, hosting, seated_players
from knockback._services.seating import table_now
from knockback._store.table import Seat

ROUTES = Routes()
_DONE = {"status": "done"}
_SEAT_LIMIT_MB = 1


@ROUTES.add("GET", "/hosting", reply=Hosting)
def get_hosting(call: Call) -> object:
    """What is on the table, who sits at it, and what they propose."""
    at, sat = table_now(call.store), SeatedPlayers()
    with suppress(NotFoundError), seating.fight_shown(call.store, at) as history:
        sat = seated_players(at, history)
    return hosting(at, sat, call.screens.connected)


@ROUTES.add("POST", "/hosting", body=messages.SetTable, reply=Hosting)
def set_hosting(call: Call) -> object:
    """Put a fight on the table, offer seats, or trust every seat's attacks."""
    given = {name: value for name, value in structs.asdict(call.body).items() if value is not UNSET}
    if "shown" in given:
        seating.put_on_table(call.store, given.pop("shown"))
    seating.set_terms(call.store, **given)
    return get_hosting(call)


@ROUTES.add("POST", f"{FIGHT}/sketch", body=messages.Sketch)
def sketch(call: Call) -> object:
    """Show the players the arrow of a hit that is being set up, if this fight is on the table."""
    if seating.is_shown(call.fight, at := table_now(call.store)):
        with seating.fight_shown(call.store, at) as history:
            attack = call.body.attack
            call.screens.sketch(attack and arrow_of(history.fight(), attack), history.identity())
    return _DONE


@ROUTES.add("DELETE", "/seats/{id}")
def free_seat(call: Call) -> object:
    """Free a seat. Its token stops working."""
    seating.free(call.store, read_integer(call.path["id"]))
    return _DONE


@ROUTES.add("POST", "/proposals/{id}", body=messages.Approval, reply=messages.Progressed)
def approve(call: Call) -> object:
    """Carry out what a player has proposed. The players' dice are asked of their seats."""
    proposal, terms = read_integer(call.path["id"]), call.body
    return messages.Progressed(
        seat_play.approve(call.store, proposal, terms.real_dice, terms.attack or terms.action)
    )


@ROUTES.add("DELETE", "/proposals/{id}")
def decline(call: Call) -> object:
    """Send a proposal back."""
    seat_play.decline(call.store, read_integer(call.path["id"]))
    call.screens.sketch(None, None)
    return _DONE


@ROUTES.add(
    "POST",
    "/seats",
    body=messages.Join,
    reply=messages.Seated,
    access="players",
    limit_mb=_SEAT_LIMIT_MB,
)
def join(call: Call) -> object:
    """Take a hero's seat. The reply has its token, and sets that as a cookie."""
    token = seating.join(call.store, call.body.who, call.caller.seat)
    return Response(msgspec.json.encode(messages.Seated(token)), seat_token=token)


@ROUTES.add("DELETE", "/seat", access="seat")
def leave(call: Call) -> object:
    """Give up one's own seat."""
    seating.free(call.store, _own(call).id)
    return _DONE


@ROUTES.add(
    "POST", "/seat/preview", body=SeatAttack, reply=Preview, access="seat", limit_mb=_SEAT_LIMIT_MB
)
def seat_preview(call: Call) -> object:
    """An attack as the player may know it.

    On their turn, its arrow shows on the players' screen.
    """
    preview, arrow, identity = seat_play.preview(call.store, _own(call), call.body)
    if arrow:
        call.screens.sketch(arrow, identity)
    return preview


@ROUTES.add(
    "POST",
    "/seat/actions",
    body=messages.SeatMessage,
    reply=messages.Progressed,
    access="seat",
    limit_mb=_SEAT_LIMIT_MB,
)
def seat_action(call: Call) -> object:
    """Act as one's own hero.

    The `status` is "done", "waiting" for dice, or "proposed" to the GM.
    """
    if isinstance(action := call.body.action, SeatAnswer):
        return messages.Progressed(*seat_play.answer(call.store, _own(call), action))
    guard = Guard(call.body.version, call.body.request_id)
    return messages.Progressed(seat_play.act(call.store, _own(call), action, guard))


@ROUTES.add("DELETE", "/seat/proposal", access="seat")
def withdraw(call: Call) -> object:
    """Take back what one has proposed or is setting up."""
    call.screens.wipe(seat_play.withdraw(call.store, _own(call)))
    return _DONE


def _own(call: Call) -> Seat:
    assert call.caller.seat
    return call.caller.seat
