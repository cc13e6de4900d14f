"""A fight, for programs."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from knockback._fight.action_types import Action
from knockback._fight.examples import empty_fight
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.history.perform import Guard, perform
from knockback._fight.state import FightState
from knockback._fight.views.gm import View, gm_view
from knockback._fight.views.replies import ActionMessage, Reply, reply_to
from knockback._schema.checking import checked
from knockback._store.store import Store

_ACTION_TYPE: Any = Action


class Fight:
    """A fight of the named game, in memory: nothing is written. See also `Fight.open`."""

    def __init__(self, game: str) -> None:
        self._kept: MemoryHistory | _Saved = MemoryHistory(empty_fight("Fight", game))

    @classmethod
    def open(cls, name: str) -> "Fight":
        """A saved fight. Each action is saved as it happens, and shows on any open page."""
        fight = cls.__new__(cls)
        fight._kept = _Saved(name)
        fight.view()
        return fight

    def do(self, action: Mapping[str, Any]) -> Reply:
        """Carry out an action such as `{"do": "next"}`, bare or wrapped as HTTP takes it.

        The reply's `status` is "done"; "needs" if a die is missing; or, for an action that
        waits, "waiting" or "cancelled". Raises KnockbackError, and then nothing has changed.
        """
        if isinstance(action, Mapping) and "action" in action:
            message = checked(action, ActionMessage)
        else:
            message = ActionMessage(checked(action, _ACTION_TYPE))
        guard = Guard(message.version, message.request_id)
        if isinstance(kept := self._kept, _Saved):
            return kept.act(message.action, guard)
        return reply_to(kept, perform(kept, message.action, guard))

    def view(self) -> View:
        """The fight as the GM sees it."""
        return self._kept.view() if isinstance(self._kept, _Saved) else gm_view(self._kept)


class _Saved:
    def __init__(self, name: str) -> None:
        from knockback._services import fights  # only a saved fight needs SQLite

        store = Store.usual()
        self.act: Callable[[Action, Guard], Reply] = partial(fights.act, store, name)
        self.view: Callable[[], View] = partial(fights.view, store, name)
        self.fight: Callable[[], FightState] = partial(fights.fight_named, store, name)


def fight_over(history: MemoryHistory) -> Fight:
    fight = Fight.__new__(Fight)
    fight._kept = history
    return fight


def state_of(fight: Fight) -> FightState:
    return fight._kept.fight()
