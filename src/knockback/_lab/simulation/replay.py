"""Making a real fight of a simulated one."""

from collections.abc import Iterable

from knockback._fight.action_types import Action
from knockback._fight.history.changes import changes_between
from knockback._fight.history.commits import Commit, Journal
from knockback._fight.history.perform import perform
from knockback._fight.log import WOUND_BACK, Entry, Logged


def play_out(journal: Journal, script: Iterable[Action]) -> None:
    for action in script:
        done = perform(journal, action)
        assert isinstance(done, Logged), "a script holds every die"


def lay_out(journal: Journal, script: Iterable[Action]) -> None:
    """Leave a new journal at its start, with each action of the script there to be redone."""
    start = journal.fight()
    play_out(journal, script)
    steps = journal.version()
    for version in range(1, steps + 1):
        journal.set_fate(version, "undone")
    entry = Entry(f"Wound back to the start of a simulated fight of {steps:,} steps.")
    logged = Logged(steps + 1, WOUND_BACK, "history", entry)
    journal.append(Commit(logged, changes_between(journal.fight(), start)))
