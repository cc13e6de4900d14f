"""Carrying out one action on a history: one commit, and one undo.

Nothing is written until all is decided, so a refusal leaves any history as it was.
"""

from collections.abc import Callable
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._errors import KnockbackError, StaleError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import pinned, play
from knockback._fight.history import amend
from knockback._fight.history.changes import changes_between, reversed_changes
from knockback._fight.history.commits import Commit, History, Pending, Played, Receipt
from knockback._fight.history.pending import answered
from knockback._fight.log import Entry, Logged, Outcome
from knockback._fight.rulings.action_dice import OpenQuestion, Waiting
from knockback._fight.state import FightState
from knockback._text.names import quoted

_TOO_BIG_TO_KEEP = (action_types.Add, action_types.AddWalls, action_types.EditMap)


class Guard(Struct, frozen=True):
    """What the caller was looking at, and an id that makes a retry harmless."""

    version: int | None = None
    request_id: str | None = None


UNGUARDED = Guard()


class Held(Struct, frozen=True):
    """The action that waits was stored, answered in part, or cancelled. Nothing has applied."""


Result = Logged | Waiting | Held


class Attempt:
    """A pinned action, ruled on the fight as it stands, with the answers that it has so far."""

    def __init__(self, history: History, pending: Pending) -> None:
        self.pending = pending
        self.now = self.before = history.fight()
        self._rewound, action = None, pending.action
        played = Played(action, pending.secret)
        if isinstance(action, action_types.Amend):
            self._rewound = rewound = amend.rewound(history, action.hit)
            self.before = rewound.fight
            played = amend.amended(rewound.fight, rewound.played, action)
        played = amend.corrected(self.before, played, pending.answers, played.reroll_seed)
        if isinstance(played.action, action_types.RollingAction) and pending.seed is not None:
            played = replace(played, action=replace(played.action, seed=pending.seed, own_dice=()))
        self.played = played
        self.result = play(self.before, played.action, played.rolled_with)

    @property
    def questions(self) -> list[OpenQuestion]:
        return self.result.questions if isinstance(self.result, Waiting) else []

    def commit(self, history: History, outcome: Outcome) -> Logged:
        action, rewound = self.played.action, self._rewound
        after = amend.caught_up(outcome.fight, rewound.later) if rewound else outcome.fight
        logged = Logged(
            history.version() + 1, str(action.__struct_config__.tag), "done", outcome.entry
        )
        played = None
        if not isinstance(action, _TOO_BIG_TO_KEEP):
            played = amend.with_dice_rolled(self.before, self.played, outcome.entry)
        amends = rewound.version if rewound else None
        return _appended(history, Commit(logged, changes_between(self.now, after), played, amends))


def perform(history: History, action: action_types.Action, guard: Guard = UNGUARDED) -> Result:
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
    if isinstance(action, action_types.Undo | action_types.Redo):
        return _retrace(history, isinstance(action, action_types.Undo))
    if isinstance(action, action_types.Answer):
        return _answer(history, action)
    if isinstance(action, action_types.Amend) and action.hit is None:
        action = replace(action, hit=history.last("done"))
    pending = Pending(
        history.identity()[1] + 1, pinned(history.fight(), action), fresh_seed(), receipt
    )
    attempt = Attempt(history, pending)
    if isinstance(attempt.result, Outcome):
        return attempt.commit(history, attempt.result)
    if not (isinstance(action, action_types.RollingAction) and action.wait):
        return attempt.result
    if history.pending():
        raise KnockbackError(
            "Another hit is waiting for its dice. Answer or cancel it first.", "wait"
        )
    history.set_pending(pending)
    return Held()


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
    attempt = Attempt(history, pending)
    pending = answered(attempt.before, pending, attempt.played.action, attempt.questions, answer)
    attempt = Attempt(history, pending)
    if isinstance(attempt.result, Waiting):
        history.set_pending(pending)
        return Held()
    logged = attempt.commit(history, attempt.result)
    _remember(history, pending.receipt, logged)
    history.set_pending(None)
    return logged


def _appended(history: History, commit: Commit) -> Logged:
    history.drop_undone()
    history.set_fate(commit.amends, "amended")
    history.append(commit)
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
    return logged
