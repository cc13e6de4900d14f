"""All that each kind of screen is shown, read at one moment."""

from collections.abc import Collection

from msgspec import Struct

from knockback._fight.action_types import Attack
from knockback._fight.history.commits import History
from knockback._fight.seats.arrow import Arrow, arrow_of
from knockback._fight.seats.permissions import Proposable
from knockback._fight.seats.questions import awaited, waiting_attempt
from knockback._fight.seats.view import SeatView, seat_views
from knockback._fight.sides import camp_of
from knockback._fight.views.players import PlayersView
from knockback._services.seating import approval_id, seated, standing_proposal, turn_now
from knockback._store.table import Seat, Table


class HeroSeat(Struct, frozen=True):
    who: int
    name: str | None
    taken: bool


class Lobby(Struct, frozen=True):
    """What every player sees around the fight. `heroes` are listed while seats are offered."""

    fight: str | None = None
    heroes: list[HeroSeat] = []
    awaited: list[int] = []
    arrow: Arrow | None = None


class OwnSeat(Struct, frozen=True):
    """`proposed` is true while the GM has something of this seat's to approve.

    `changed` is true when the last thing that happened is the GM's own version of that.
    """

    hero: SeatView
    proposed: bool
    trusted: bool
    changed: bool


class PlayersScreen(Struct, frozen=True):
    lobby: Lobby
    view: PlayersView | None
    seat: OwnSeat | None


class ProposalView(Struct, frozen=True):
    id: int
    action: Proposable


class SeatStatus(Struct, frozen=True):
    """`who` is null where the seat has no hero in the fight that is on the table."""

    id: int
    name: str
    who: int | None
    connected: bool
    proposal: ProposalView | None


class Hosting(Struct, frozen=True):
    """The table as the GM sees it."""

    shown: str | None
    seats_offered: bool
    trust: bool
    seats: list[SeatStatus]


class SeatedPlayers(Struct, frozen=True):
    """Who sits at the fight that is on the table. `seats` is by the id of each."""

    lobby: Lobby = Lobby()
    seats: dict[int, OwnSeat] = {}


def seated_players(at: Table, history: History) -> SeatedPlayers:
    fight, taken, attempt = history.fight(), seated(at, history), waiting_attempt(history)
    heroes = [
        HeroSeat(who, sheet.name, who in taken)
        for who, sheet in fight.combatants.items()
        if at.seats_offered and camp_of(sheet) == "hero" and not sheet.hidden
    ]
    proposals = {
        seat.id: proposal.action
        for seat in taken.values()
        if (proposal := standing_proposal(seat, history))
    }
    attacks = [each for each in proposals.values() if isinstance(each, Attack)]
    if attempt and isinstance(attempt.played.action, Attack) and not attempt.rewound:
        arrow = arrow_of(fight, attempt.played.action, is_rolling=True)
    else:
        arrow = arrow_of(fight, attacks[-1]) if attacks else None
    lobby = Lobby(fight.name, heroes, awaited(attempt), arrow)
    seats = {
        taken[who].id: OwnSeat(
            view, taken[who].id in proposals, at.trust, _was_changed(taken[who], history)
        )
        for who, view in seat_views(history, taken).items()
    }
    return SeatedPlayers(lobby, seats)


def _was_changed(seat: Seat, history: History) -> bool:
    made = seat.proposal
    if made is None or (made.fight, made.round, made.turn_of) != turn_now(history):
        return False
    receipt = history.receipt(approval_id(seat, made, changed=True))
    return receipt is not None and (receipt.version or history.version()) == history.version()


def hosting(at: Table, sat: SeatedPlayers, connected: Collection[int]) -> Hosting:
    seats = [
        SeatStatus(
            seat.id,
            seat.name,
            own.hero.who if own else None,
            seat.id in connected,
            ProposalView(seat.proposal.id, seat.proposal.action)
            if own and own.proposed and seat.proposal
            else None,
        )
        for seat in at.seats
        for own in [sat.seats.get(seat.id)]
    ]
    return Hosting(at.shown, at.seats_offered, at.trust, seats)
