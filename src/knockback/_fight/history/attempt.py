"""One action, tried on the fight as it stands."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out
from knockback._fight.actions.turn_change import who_is_up
from knockback._fight.history import amend
from knockback._fight.history.changes import changes_between
from knockback._fight.history.commits import Commit, History, Pending, Played
from knockback._fight.log import Entry, Logged, Outcome
from knockback._fight.rulings.action_dice import OpenQuestion, Waiting
from knockback._fight.state import FightState


class Attempt:
    """A pinned action, ruled with the answers that it has so far.

    `lens` shows it the fight as someone else believes it to be.
    """

    def __init__(
        self,
        history: History,
        pending: Pending,
        lens: Callable[[FightState], FightState] | None = None,
    ) -> None:
        self.pending, self.version = pending, (history.identity()[0], history.version())
        self.now = self.before = history.fight()
        self.rewound, action = None, pending.action
        played = Played(action, pending.secret)
        if isinstance(action, action_types.Amend):
            self.rewound = rewound = amend.rewound(history, action.hit)
            self.before = amend.room_for(rewound, self.now)
            played = amend.amended(self.before, rewound.played, action)
        played = amend.corrected(self.before, played, pending.answers, played.reroll_seed)
        if isinstance(played.action, action_types.RollingAction) and pending.seed is not None:
            played = replace(played, action=replace(played.action, seed=pending.seed, own_dice=()))
        self.played = played
        self.result = carry_out(
            lens(self.before) if lens else self.before, played.action, played.rolled_with
        )

    @property
    def questions(self) -> list[OpenQuestion]:
        return self.result.questions if isinstance(self.result, Waiting) else []

    def commit(self, outcome: Outcome) -> Commit:
        action, rewound = self.played.action, self.rewound
        after = amend.caught_up(outcome.fight, rewound.later) if rewound else outcome.fight
        paid = amend.with_rerolls_paid(
            self.now, after, outcome.entry, rewound.entry if rewound else None
        )
        entry = self._saying_who_is_up(paid.fight, paid.entry)
        logged = Logged(self.version[1] + 1, str(action.__struct_config__.tag), "done", entry)
        played = None
        if not isinstance(action, _LAID_AND_NOT_PLAYED):
            played = amend.with_dice_rolled(self.before, self.played, outcome.entry)
        amends = rewound.version if rewound else None
        return Commit(logged, changes_between(self.now, paid.fight), played, amends)

    def _saying_who_is_up(self, after: FightState, entry: Entry) -> Entry:
        """So that the top of the log always agrees with the turn."""
        turns = [(each.turns.round, each.turns.up) for each in (self.before, self.now, after)]
        if not after.turns.round or (len({*turns}) == 1 and entry.headline):
            return entry
        return replace(entry, headline=f"{entry.headline} {who_is_up(after)}".strip())


_LAID_AND_NOT_PLAYED = (
    action_types.Add,
    action_types.AddWalls,
    action_types.AddArea,
    action_types.AddProp,
    action_types.EditMap,
)
_latest: deque[Attempt] = deque(maxlen=1)


def attempt_at(history: History, pending: Pending) -> Attempt:
    """An answer, its reply and every screen ask for the same one, so the last is kept."""
    for known in [*_latest]:
        is_same = known.version == (history.identity()[0], history.version())
        if is_same and known.pending == pending and known.now == history.fight():
            return known
    _latest.append(attempt := Attempt(history, pending))
    return attempt
