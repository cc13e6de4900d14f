"""Seats: the GM hosts them, and a player plays from one."""

from contextlib import suppress
from functools import partial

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
_for_a_seat = partial(ROUTES.add, access="seat", limit_mb=_SEAT_LIMIT_MB)


@ROUTES.add("GET", "/hosting", reply=Hosting)
def get_hosting(call: Call) -> object:
    """What is on the table, who sits at it, and what they propose."""
    at, sat = table_now(call.store), SeatedPlayers()
    with suppress(NotFoundError), seating.fight_shown(call.store, at) as history:
        sat = seated_players(at, history)
    return hosting(at, sat, call.screens.connected)


@ROUTES.add("POST", "/hosting", reply=Hosting)
def set_hosting(call: Call, body: messages.SetTable) -> object:
    """Put a fight on the table, offer seats, or trust every seat's attacks."""
    given = {name: value for name, value in structs.asdict(body).items() if value is not UNSET}
    if "shown" in given:
        seating.put_on_table(call.store, given.pop("shown"))
    seating.set_terms(call.store, **given)
    return get_hosting(call)


@ROUTES.add("POST", f"{FIGHT}/sketch")
def sketch(call: Call, body: messages.Sketch) -> object:
    """Show the players the arrow of a hit that is being set up, if this fight is on the table."""
    if seating.is_shown(call.fight, at := table_now(call.store)):
        with seating.fight_shown(call.store, at) as history:
            arrow = arrow_of(history.fight(), body.attack) if body.attack else None
            call.screens.sketch(arrow, history.identity())
    return _DONE


@ROUTES.add("DELETE", "/seats/{id}")
def free_seat(call: Call) -> object:
    """Free a seat. Its token stops working."""
    seating.free(call.store, read_integer(call.path["id"]))
    return _DONE


@ROUTES.add("POST", "/proposals/{id}", reply=messages.Progressed)
def approve(call: Call, body: messages.Approval) -> object:
    """Carry out what a player has proposed. The players' dice are asked of their seats."""
    proposal = read_integer(call.path["id"])
    return messages.Progressed(
        seat_play.approve(call.store, proposal, body.real_dice, body.attack or body.action)
    )


@ROUTES.add("DELETE", "/proposals/{id}")
def decline(call: Call) -> object:
    """Send a proposal back."""
    seat_play.decline(call.store, read_integer(call.path["id"]))
    call.screens.sketch(None, None)
    return _DONE


@ROUTES.add("POST", "/seats", reply=messages.Seated, access="players", limit_mb=_SEAT_LIMIT_MB)
def join(call: Call, body: messages.Join) -> object:
    """Take a hero's seat. The reply has its token, and sets that as a cookie."""
    token = seating.join(call.store, body.who, call.caller.seat)
    return Response(msgspec.json.encode(messages.Seated(token)), seat_token=token)


@_for_a_seat("DELETE", "/seat")
def leave(call: Call) -> object:
    """Give up one's own seat."""
    seating.free(call.store, _own(call).id)
    return _DONE


@_for_a_seat("POST", "/seat/preview", reply=Preview)
def seat_preview(call: Call, body: SeatAttack) -> object:
    """An attack as the player may know it.

    On their turn, its arrow shows on the players' screen.
    """
    preview, arrow, identity = seat_play.preview(call.store, _own(call), body)
    if arrow:
        call.screens.sketch(arrow, identity)
    return preview


@_for_a_seat("POST", "/seat/actions", reply=messages.Progressed)
def seat_action(call: Call, body: messages.SeatMessage) -> object:
    """Act as one's own hero.

    The `status` is "done", "waiting" for dice, or "proposed" to the GM.
    """
    if isinstance(action := body.action, SeatAnswer):
        return messages.Progressed(*seat_play.answer(call.store, _own(call), action))
    guard = Guard(body.version, body.request_id)
    return messages.Progressed(seat_play.act(call.store, _own(call), action, guard))


@_for_a_seat("DELETE", "/seat/proposal")
def withdraw(call: Call) -> object:
    """Take back what one has proposed or is setting up."""
    call.screens.wipe(seat_play.withdraw(call.store, _own(call)))
    return _DONE


def _own(call: Call) -> Seat:
    assert call.caller.seat
    return call.caller.seat
