"""A fight, for programs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from knockback._fight.action_types import Action
from knockback._fight.examples import empty_fight
from knockback._fight.history.commits import History, MemoryHistory
from knockback._fight.history.perform import Guard, perform
from knockback._fight.state import FightState
from knockback._fight.views.gm import View, gm_view
from knockback._fight.views.replies import ActionMessage, Reply, reply_to
from knockback._schema.checking import checked

_ACTION_TYPE: Any = Action


class Fight:
    """A fight of the named game, in memory: nothing is written. See also `Fight.open`."""

    def __init__(self, game: str) -> None:
        self._kept: MemoryHistory | str = MemoryHistory(empty_fight("Fight", game))

    @classmethod
    def open(cls, name: str) -> "Fight":
        """A saved fight. Each action is saved as it happens, and shows on any open page."""
        fight = cls.__new__(cls)
        fight._kept = name
        with fight._history():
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
        with self._history(write=True) as history:
            guard = Guard(message.version, message.request_id)
            return reply_to(history, perform(history, message.action, guard))

    def view(self) -> View:
        """The fight as the GM sees it."""
        with self._history() as history:
            return gm_view(history)

    @contextmanager
    def _history(self, write: bool = False) -> Iterator[History]:
        if isinstance(self._kept, str):
            from knockback._store.fights_folder import open_fight  # only a saved one needs SQLite

            with open_fight(self._kept, write) as file:
                yield file
        else:
            yield self._kept


def fight_over(history: MemoryHistory) -> Fight:
    fight = Fight.__new__(Fight)
    fight._kept = history
    return fight


def state_of(fight: Fight) -> FightState:
    with fight._history() as history:
        return history.fight()
