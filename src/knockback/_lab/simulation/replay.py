"""Making a real fight of a simulated one."""

from collections.abc import Iterable

from knockback._fight.action_types import Action
from knockback._fight.history.changes import changes_between
from knockback._fight.history.commits import Commit, History
from knockback._fight.history.perform import perform
from knockback._fight.log import WOUND_BACK, Entry, Logged


def play_out(history: History, script: Iterable[Action]) -> None:
    for action in script:
        done = perform(history, action)
        assert isinstance(done, Logged), "a script holds every die"


def lay_out(history: History, script: Iterable[Action]) -> None:
    """Leave a new history at its start, with each action of the script there to be redone."""
    start = history.fight()
    play_out(history, script)
    steps = history.version()
    for version in range(1, steps + 1):
        history.set_fate(version, "undone")
    entry = Entry(f"Wound back to the start of a simulated fight of {steps:,} steps.")
    logged = Logged(steps + 1, WOUND_BACK, "history", entry)
    history.append(Commit(logged, changes_between(history.fight(), start)))
