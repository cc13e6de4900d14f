"""A seat's actions, and the GM's word on them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._errors import (
    ForbiddenError,
    KnockbackError,
    NotFoundError,
    StaleError,
)
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out, pinned
from knockback._fight.actions.spending import may_act
from knockback._fight.history.commits import History
from knockback._fight.history.perform import Guard, Held, perform
from knockback._fight.rulings.staging import Staging
from knockback._fight.seats.answers import answer_of, totals_of
from knockback._fight.seats.arrow import Arrow, arrow_of
from knockback._fight.seats.permissions import Deed, Proposable, attack_of, deed_of
from knockback._fight.seats.questions import questions_for, waiting_attempt
from knockback._fight.seats.requests import SeatAnswer, SeatAttack, SeatDeed
from knockback._fight.seats.view import seat_preview
from knockback._fight.state import FightState, Turns
from knockback._fight.views.known import as_known
from knockback._fight.views.preview import Preview
from knockback._games.rulings import declared
from knockback._schema.checking import checked
from knockback._services.seating import (
    approval_id,
    fight_shown,
    seated,
    standing_proposal,
    turn_now,
    with_proposal,
)
from knockback._store.store import Store
from knockback._store.table import Proposal, Seat, Table
from knockback._store.table_file import change_table, table

Progress = Literal["done", "waiting", "proposed"]


def preview(store: Store, seat: Seat, asked: SeatAttack) -> tuple[Preview, Arrow | None, object]:
    """With the arrow for every player's screen, if it is this seat's turn, and what it is for."""
    with fight_shown(store, at := table(store)) as history:
        fight, who, identity = history.fight(), _hero(at, history, seat), history.identity()
        is_up = may_act(fight.turns, who) and not history.pending()
    known = as_known(fight, who)
    action = attack_of(known, who, asked)
    seen = seat_preview(known, action)
    as_played = replace(action, choices=action.choices | seen.options[seen.suggested].choices)
    return seen, arrow_of(fight, as_played) if is_up else None, identity


def answer(store: Store, seat: Seat, asked: SeatAnswer) -> tuple[Progress, tuple[int, ...]]:
    """With what the die came to, and then its reroll."""
    with fight_shown(store, at := table(store), write=True) as history:
        who, attempt = _hero(at, history, seat), waiting_attempt(history)
        given = answer_of(history, who, asked)
        assert attempt
        with _hushed():
            totals = totals_of(attempt, given)
            return _answer(history, who, asked.key, given), totals


def act(store: Store, seat: Seat, asked: SeatDeed, guard: Guard) -> Progress:
    """What hurts another waits for the GM's word, unless all are trusted."""
    with fight_shown(store, at := table(store), write=True) as history:
        who, version = _hero(at, history, seat), guard.version
        request_id = guard.request_id and _own_id(seat, guard.request_id)
        if request_id and (known := history.receipt(request_id)):
            return "done" if known.version else "waiting"
        if version is None:
            raise KnockbackError("Send the `version` of the fight that you looked at.", "version")
        if version != history.version():  # which also refuses an action that is sent twice
            raise StaleError("The fight has changed since you looked. Look again.", "version")
        deed, turn = deed_of(history, who, asked), turn_now(history)
        if isinstance(deed, action_types.Attack):
            # Whether anyone hidden is in an empty-looking area is not to be learnt by trying.
            is_free = bool(_targets_in_sight(history, who, deed)) and at.trust
        elif isinstance(deed, action_types.MakeManoeuvre):
            is_free = at.trust or deed.target is None or deed.target in history.fight().props
        else:
            is_free = not isinstance(deed, Proposable)
        if is_free:
            with _hushed():
                return _play(at, history, deed, fresh_seed(), request_id)
    assert isinstance(deed, Proposable)
    change_table(
        store, lambda at: with_proposal(at, seat.id, Proposal(at.next_id, *turn, deed, version))
    )
    return "proposed"


def approve(
    store: Store, proposal_id: int, real_dice: bool, changed: Proposable | None
) -> Progress:
    """The players roll their own dice, and we roll the GM's unless those are to be real.

    Only the fight is written, so it happens whole and once: its receipt ends the proposal.
    """
    seat = _proposer(at := table(store), proposal_id)
    with fight_shown(store, at, write=True) as history:
        if (proposal := standing_proposal(seat, history)) is None:
            raise NotFoundError(
                "That has been played, or was proposed in another turn or another fight."
            )
        deed, seed = changed or proposal.action, None if real_dice else fresh_seed()
        is_changed = _differs(history.fight(), deed, proposal.action)
        return _play(at, history, deed, seed, approval_id(seat, proposal, is_changed))


def _differs(fight: FightState, deed: Proposable, proposed: Proposable) -> bool:
    """In what the player chose. The GM's own additions, such as a DC or cover, are no change."""

    def chosen(action: Proposable) -> object:
        action, own = pinned(fight, action), fight.system.display.players_choose
        choices = checked(getattr(action, "choices", {}), fight.system.choices, "choices")
        traits = ("attack", "aim", "area_at", "name", "trait", "target", "text")
        return (
            [getattr(action, name, None) for name in traits],
            [each.who for each in getattr(action, "targets", ())],
            # A flag that is left open counts as on, as it does in the rules.
            [True if (value := getattr(choices, name)) is None else value for name in own],
        )

    return chosen(deed) != chosen(proposed)


def decline(store: Store, proposal_id: int) -> None:
    change_table(store, lambda at: with_proposal(at, _proposer(at, proposal_id).id, None))


def withdraw(store: Store, seat: Seat) -> int | None:
    """Returns the seat's hero, if it has one on the table."""
    at = change_table(store, lambda at: with_proposal(at, seat.id, None))
    with suppress(NotFoundError, ForbiddenError), fight_shown(store, at) as history:
        return _hero(at, history, seat)
    return None


def _own_id(seat: Seat, request_id: str) -> str:
    """So that no seat can use up, or learn of, another caller's id."""
    return f"seat {seat.digest[:16]} {request_id}"


def _proposer(at: Table, proposal_id: int) -> Seat:
    for seat in at.seats:
        if seat.proposal and seat.proposal.id == proposal_id:
            return seat
    raise NotFoundError("That has been withdrawn or changed. Look again.")


def _hero(at: Table, history: History, seat: Seat) -> int:
    for who, each in seated(at, history).items():
        if each.id == seat.id:
            return who
    raise ForbiddenError("Your hero is not in this fight. Pick another.")


def _targets_in_sight(
    history: History, who: int, attack: action_types.Attack
) -> tuple[action_types.Target, ...]:
    """Tries the attack in the fight as the player knows it, so that a refusal may be shown."""
    known = replace(as_known(history.fight(), who), turns=Turns())
    attack = pinned(known, attack)
    if attack.targets or attack.area_at is None:
        carry_out(known, attack)
    else:
        declared(Staging(known, attack).against_anyone(known))
    return attack.targets


@contextmanager
def _hushed() -> Iterator[None]:
    """What only the true fight refuses, it may refuse for a secret reason."""
    try:
        yield
    except KnockbackError:
        raise KnockbackError("That cannot be done. Ask the GM.") from None


def _play(
    at: Table, history: History, deed: Deed, seed: int | None, request_id: str | None
) -> Progress:
    if isinstance(deed, action_types.Attack):
        deed = replace(deed, ask=True)
    if isinstance(deed, action_types.RollingAction):
        deed = replace(deed, seed=seed, wait=True, own_dice=tuple(seated(at, history)))
    return (
        "waiting" if isinstance(perform(history, deed, Guard(None, request_id)), Held) else "done"
    )


def _answer(history: History, who: int, key: str, given: action_types.Answer) -> Progress:
    result = perform(history, given)
    if given.provisional:  # a die that is seen to succeed needs no second thought
        mine = questions_for(history, who)
        if any(each.key == key and each.fails is False for each in mine):
            result = perform(history, action_types.Answer(roll=(key,)))
    return "waiting" if isinstance(result, Held) else "done"
