"""Putting a fight on the table, and giving out seats at it."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from knockback._errors import ForbiddenError, KnockbackError, NotFoundError, StorageError
from knockback._fight.action_types import BaseAction
from knockback._fight.history.commits import History
from knockback._fight.seats.permissions import Proposable
from knockback._fight.sides import camp_of
from knockback._store import fights_folder
from knockback._store.keys import Keys, keys
from knockback._store.store import Store
from knockback._store.table import Proposal, Seat, Table
from knockback._store.table_file import change_table, table
from knockback._text.names import folded

NOT_ON_THE_TABLE = "This is not on the table."
SEAT_LIMIT = 100
_NO_FIGHT = "No fight is on the table."

table_now = table


def put_on_table(store: Store, name: str | None) -> None:
    if name is not None:
        with fights_folder.open_fight(store, name) as file:
            name, _ = file.title()
    change_table(store, lambda old: replace(old, shown=name))


def set_terms(store: Store, **terms: Any) -> None:
    """Whether seats are offered, and whether they are trusted."""
    change_table(store, lambda at: replace(at, **terms))


def link_keys(store: Store, renew: bool = False) -> Keys:
    """Renewing them ends every link, and frees every seat."""
    if renew and table(store).seats:
        change_table(store, lambda at: replace(at, seats=()))
    return keys(store, renew)


def is_shown(name: str, at: Table) -> bool:
    return at.shown is not None and folded(at.shown) == folded(name)


def rename_fight(store: Store, name: str, new_name: str) -> str:
    """It stays on the table, and its seats go by its id. Returns the name as it is kept."""
    fights_folder.rename(store, name, new_name := new_name.strip())
    _show_instead(store, name, new_name)
    return new_name


def delete_fight(store: Store, name: str) -> None:
    """A later fight of the same name is not on the table until the GM puts it there."""
    fights_folder.delete(store, name)
    _show_instead(store, name, None)


def _show_instead(store: Store, name: str, other: str | None) -> None:
    with suppress(StorageError):  # a table that cannot be read shows nothing
        if is_shown(name, table(store)):
            put_on_table(store, other)


@contextmanager
def fight_shown(store: Store, at: Table, write: bool = False) -> Iterator[History]:
    if at.shown is None:
        raise NotFoundError(_NO_FIGHT)
    with ExitStack() as stack:
        try:
            history = stack.enter_context(fights_folder.open_fight(store, at.shown, write))
        except KnockbackError:  # its own words may name the GM's other fights, or files
            raise NotFoundError(_NO_FIGHT) from None
        yield history


def seated(at: Table, history: History) -> dict[int, Seat]:
    """Each seat by its hero in this fight. A seat that has none here is left out."""
    fight_id, _ = history.identity()
    heroes = {
        who: sheet for who, sheet in history.fight().combatants.items() if camp_of(sheet) == "hero"
    }
    by_name = {folded(sheet.name or ""): who for who, sheet in heroes.items()}
    found = {seat.who: seat for seat in at.seats if seat.fight == fight_id and seat.who in heroes}
    for seat in at.seats:
        if seat not in found.values() and (who := by_name.get(folded(seat.name))) is not None:
            found.setdefault(who, seat)
    return found


def seat_with(token: str, at: Table) -> Seat | None:
    return next(
        (seat for seat in at.seats if secrets.compare_digest(seat.digest, _digest(token))), None
    )


def join(store: Store, who: int, former: Seat | None) -> str:
    """Returns the new seat's token. One phone holds one seat."""
    token = secrets.token_urlsafe(24)

    def sit(at: Table) -> Table:
        if not at.seats_offered:
            raise ForbiddenError("The GM is not offering seats.")
        at = _without(at, former.id) if former else at
        with fight_shown(store, at) as history:
            sheet, taken = history.fight().combatants.get(who), seated(at, history)
            fight_id, _ = history.identity()
        if sheet is None or sheet.hidden or camp_of(sheet) != "hero":
            raise NotFoundError("There is no such hero on the table.", "who")
        if who in taken:
            raise ForbiddenError("That seat is taken. The GM can free it.", "who")
        if len(at.seats) >= SEAT_LIMIT:
            raise ForbiddenError(f"A table has at most {SEAT_LIMIT} seats. The GM can free some.")
        seat = Seat(at.next_id, _digest(token), fight_id, who, sheet.name or "")
        return replace(at, seats=(*at.seats, seat), next_id=at.next_id + 1)

    change_table(store, sit)
    return token


def free(store: Store, seat_id: int) -> None:
    change_table(store, lambda at: _without(at, seat_id))


def turn_now(history: History) -> tuple[str, int, int | None]:
    """The fight's id, its round, and who is up."""
    turns = history.fight().turns
    return history.identity()[0], turns.round, turns.current


def standing_proposal(seat: Seat, history: History) -> Proposal | None:
    """One ends once it is approved or played by hand, and lapses with its turn."""
    made = seat.proposal
    if made is None or (made.fight, made.round, made.turn_of) != turn_now(history):
        return None
    if any(history.receipt(approval_id(seat, made, changed)) for changed in (False, True)):
        return None
    waiting = history.pending()
    since = (history.played(version) for version in history.in_effect(made.version + 1))
    actions = [each.action for each in (waiting, *since) if each]
    return None if any(_is_like(each, made.action) for each in actions) else made


def _is_like(action: BaseAction, proposed: Proposable) -> bool:
    """The same hero doing the same kind of thing."""
    traits = ("attacker", "who", "name")
    return type(action) is type(proposed) and all(
        getattr(action, name, None) == getattr(proposed, name, None) for name in traits
    )


def approval_id(seat: Seat, proposal: Proposal, changed: bool) -> str:
    return f"proposal {seat.digest[:16]} {proposal.id}" + " changed" * changed


def with_proposal(at: Table, seat_id: int, proposal: Proposal | None) -> Table:
    seats = tuple(
        replace(each, proposal=proposal) if each.id == seat_id else each for each in at.seats
    )
    return replace(at, seats=seats, next_id=at.next_id + 1)


def _without(at: Table, seat_id: int) -> Table:
    return replace(at, seats=tuple(each for each in at.seats if each.id != seat_id))


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
