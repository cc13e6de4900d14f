"""Which fight the players see, and who sits where."""

from msgspec import Struct

from knockback._fight.seats.permissions import Proposable


class Proposal(Struct, frozen=True):
    """What a player would do, for the GM to approve in this turn of the fight with this id."""

    id: int
    fight: str
    round: int
    turn_of: int | None
    action: Proposable
    version: int = 2**53  # of the fight, when it was made


class Seat(Struct, frozen=True):
    """Combatant `who` of the fight with this id; in any other fight, the hero of this `name`.

    Only a digest of its token is kept.
    """

    id: int
    digest: str
    fight: str
    who: int
    name: str
    proposal: Proposal | None = None


class Table(Struct, frozen=True):
    shown: str | None = None
    seats_offered: bool = False
    trust: bool = False
    seats: tuple[Seat, ...] = ()
    next_id: int = 1
