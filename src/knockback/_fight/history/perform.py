"""Carrying out one action on a history: one commit, and one undo.

Nothing is written until all is decided, so a refusal leaves any history as it was.
"""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.drivers.play import check_seed, fresh_seed
from knockback._engine.questions import Choice
from knockback._errors import KnockbackError, NotFoundError, StaleError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import pinned
from knockback._fight.history.attempt import Attempt, attempt_at
from knockback._fight.history.changes import changes_between, reversed_changes
from knockback._fight.history.commits import Commit, History, Pending, Receipt
from knockback._fight.history.pending import answered, key_of, less_its_last_die, refreshed, turn_of
from knockback._fight.log import Entry, Logged, Outcome
from knockback._fight.rulings.action_dice import Waiting
from knockback._fight.state import FightState
from knockback._text.names import quoted


class Guard(Struct, frozen=True):
    """What the caller was looking at, and an id that makes a retry harmless."""

    version: int | None = None
    request_id: str | None = None


UNGUARDED = Guard()


class Held(Struct, frozen=True):
    """The action that waits was stored, answered in part, or cancelled. Nothing has applied."""


Result = Logged | Waiting | Held


def perform(history: History, action: action_types.Action, guard: Guard = UNGUARDED) -> Result:
    for name in ("seed", "prop_seed"):
        check_seed(getattr(action, name, None))
    try:
        receipt = _receipt(guard, msgspec.json.encode(action))
    except (TypeError, UnicodeError, OverflowError, RecursionError):
        raise KnockbackError("An action holds plain JSON values only, in valid Unicode.") from None
    if earlier := _admit(history, guard, receipt):
        return earlier
    result = _performed(history, action, receipt)
    _remember(history, receipt, result)
    return result


def _performed(history: History, action: action_types.Action, receipt: Receipt | None) -> Result:
    waiting = history.pending()
    if isinstance(action, action_types.Undo) and waiting:
        history.set_pending(less_its_last_die(waiting))
        return Held()
    if isinstance(action, action_types.Undo | action_types.Redo):
        return _retrace(history, isinstance(action, action_types.Undo))
    if isinstance(action, action_types.Answer):
        return _answer(history, action)
    if isinstance(action, action_types.NextTurn) and waiting and action.seed is not None:
        finished = _finish(history, waiting, action.seed)
        if finished and turn_of(history.fight()) != waiting.turn and waiting.turn[0]:
            return finished  # what waited was the end of the turn
    if isinstance(action, action_types.Amend) and action.hit is None:
        action = replace(action, hit=history.last("done"))
    return _begin(history, action, receipt)


def _begin(history: History, action: action_types.Action, receipt: Receipt | None) -> Result:
    fight, number = history.fight(), history.identity()[1] + 1
    pending = Pending(number, pinned(fight, action), fresh_seed(), receipt, turn=turn_of(fight))
    waits = isinstance(action, action_types.RollingAction) and action.wait
    attempt = attempt_at(history, pending) if waits else Attempt(history, pending)
    if isinstance(attempt.result, Outcome):
        return _appended(history, attempt.commit(attempt.result))
    if not waits:
        return attempt.result
    if history.pending() and not isinstance(action, action_types.NextTurn):
        raise KnockbackError(
            "Another hit is waiting for its dice. Answer or cancel it first.", "wait"
        )
    history.set_pending(pending)
    return Held()


def _answer(history: History, answer: action_types.Answer) -> Logged | Held:
    pending = history.pending()
    if pending is None and answer.to is None:
        raise KnockbackError("No hit is waiting for dice. It may be finished, or cancelled.", "to")
    if pending is None or answer.to not in (None, pending.id):
        raise KnockbackError(
            "That hit is not waiting for dice. It may be finished, or cancelled.", "to"
        )
    if answer.cancel:
        history.set_pending(None)
        return Held()
    attempt = attempt_at(history, pending)
    pending = answered(attempt.before, pending, attempt.played.action, attempt.questions, answer)
    attempt = attempt_at(history, pending)
    if isinstance(attempt.result, Waiting):
        history.set_pending(pending)
        return Held()
    commit = attempt.commit(attempt.result)
    history.set_pending(None)
    _remember(history, pending.receipt, commit.logged)
    return _appended(history, commit)


def _finish(history: History, pending: Pending, seed: int) -> Logged | None:
    """We roll the rest, and decline each choice. None if it cannot go on."""
    with suppress(KnockbackError):
        while True:
            attempt = attempt_at(history, history.pending() or pending)
            choices = {
                key_of(each, attempt.played.action): each.question.options[-1].value
                for each in attempt.questions
                if isinstance(each.question, Choice)
            }
            rest = action_types.Answer(roll_rest=True, seed=seed, choices=choices)
            if isinstance(result := _answer(history, rest), Logged):
                return result
    return None


def _keep_waiting_true(history: History) -> None:
    """After any change, what waits is about the fight as it now is; or else it is dropped."""
    if (pending := history.pending()) is None:
        return
    try:
        fresh = refreshed(history.fight(), pending)
        is_hit = isinstance(pending.action, action_types.Attack | action_types.Amend)
        if fresh and not (attempt_at(history, fresh).questions or is_hit):
            fresh = None  # the check that it waited for is no longer called for
    except NotFoundError:
        fresh = None
    except KnockbackError:  # the GM's screen says why it cannot go on, and that can be mended
        return
    if fresh != pending:
        history.set_pending(fresh)


def record(
    history: History,
    kind: str,
    content: bytes,
    guard: Guard,
    decide: Callable[[FightState], Outcome],
) -> Logged:
    """An action that comes as a file, such as an import."""
    receipt = _receipt(guard, content)
    if isinstance(earlier := _admit(history, guard, receipt), Logged):
        return earlier
    outcome = decide(fight := history.fight())
    logged = Logged(history.version() + 1, kind, "done", outcome.entry)
    _remember(history, receipt, logged)
    return _appended(history, Commit(logged, changes_between(fight, outcome.fight)))


def _receipt(guard: Guard, content: bytes) -> Receipt | None:
    return Receipt(guard.request_id, sha256(content).hexdigest()[:32]) if guard.request_id else None


def _remember(history: History, receipt: Receipt | None, result: Result) -> None:
    if receipt and not isinstance(result, Waiting):
        version = result.version if isinstance(result, Logged) else None
        history.keep_receipt(replace(receipt, version=version))


def _admit(history: History, guard: Guard, receipt: Receipt | None) -> Logged | Held | None:
    """The first result again, for a retry. Raises for a reused id, or a stale version."""
    if receipt and (known := history.receipt(receipt.request_id)):
        if known.fingerprint not in (None, receipt.fingerprint):
            raise KnockbackError(
                f"The request id {quoted(receipt.request_id)} was used for another action. "
                "Give each action an id of its own.",
                "request_id",
            )
        return history.commit(known.version).logged if known.version else Held()
    if guard.version not in (None, version := history.version()):
        latest = f" ({history.commit(version).logged.entry.headline})" if version else ""
        raise StaleError(
            f"The fight has changed since you looked{latest}, so nothing was done. "
            "Look again, and repeat it if it still applies.",
            "version",
        )
    return None


def _appended(history: History, commit: Commit) -> Logged:
    history.drop_undone()
    history.set_fate(commit.amends, "amended")
    history.append(commit)
    _keep_waiting_true(history)
    return commit.logged


def _retrace(history: History, back: bool) -> Logged:
    kind, version = ("undo", history.last("done")) if back else ("redo", history.first("undone"))
    if version is None:
        raise KnockbackError(f"There is nothing to {kind}.")
    commit = history.commit(version)
    history.set_fate(version, "undone" if back else "done")
    history.set_fate(commit.amends, "done" if back else "amended")
    entry = Entry(f"{'Undone' if back else 'Redone'}: {commit.logged.entry.headline}")
    logged = Logged(history.version() + 1, kind, "history", entry)
    changes = reversed_changes(commit.changes) if back else commit.changes
    history.append(Commit(logged, changes))
    history.fight()  # an old commit was replayed unread: if it is damaged, let the store roll back
    _keep_waiting_true(history)
    return logged
