"""Carrying out one action: one record, one transaction, one undo."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.rolls import fresh_seed
from knockback._errors import KnockbackError, StaleError
from knockback._fight import actions
from knockback._fight.amending import Played, amended, as_played
from knockback._fight.changes import changes_between, reversed_changes, with_changes
from knockback._fight.log import Entry, Outcome, Waiting
from knockback._fight.play import play
from knockback._fight.state import Fight
from knockback._store import fights_folder
from knockback._store.fight_file import FightFile, Logged, Record


class Terms(Struct, frozen=True):
    """What the caller was looking at, and an id that makes a retry harmless."""

    version: int | None = None
    request_id: str | None = None


NO_TERMS = Terms()


class Paused(Struct, frozen=True):
    """Nothing was stored. Send the action again with what it needs, and this `version`."""

    waiting: Waiting
    version: int


def act(name: str, action: actions.BaseAction, terms: Terms = NO_TERMS) -> Logged | Paused:
    return write(name, terms, lambda file: _record_of(file, action))


def write(
    name: str, terms: Terms, decide: Callable[[FightFile], Record | Waiting]
) -> Logged | Paused:
    with fights_folder.open_fight(name, write=True) as file:
        if terms.request_id and (earlier := file.answer_to(terms.request_id)):
            return earlier
        version = file.version()
        if terms.version not in (None, version):
            latest = f" ({file.record(version).logged.entry.headline})" if version else ""
            raise StaleError(
                f"The fight has changed since you looked{latest}, so nothing was done. "
                "Look again, and repeat it if it still applies.",
                "version",
            )
        record = decide(file)
        if isinstance(record, Waiting):
            return Paused(record, version)
        if record.logged.status == "done":
            file.drop_undone()
            file.set_status(record.amends, "amended")
        file.append(record, terms.request_id)
        if record.logged.status == "history":
            file.fight()  # an old record was replayed unread: if it is damaged, roll back
        return record.logged


def record_of_outcome(file: FightFile, kind: str, before: Fight, outcome: Outcome) -> Record:
    logged = Logged(file.version() + 1, kind, "done", outcome.entry)
    return Record(logged, changes_between(before, outcome.fight))


def _record_of(file: FightFile, action: actions.BaseAction) -> Record | Waiting:
    if isinstance(action, actions.Undo):
        return _undo(file)
    if isinstance(action, actions.Redo):
        return _redo(file)
    fight = stage = file.fight()
    amends, luck = None, fresh_seed()
    if isinstance(action, actions.Amend):
        amends, played, stage = _before_last_hit(file, fight)
        action, luck = amended(stage, played, action), played.luck
    outcome = play(stage, action)
    if isinstance(outcome, Waiting):
        return outcome
    record = record_of_outcome(file, str(action.__struct_config__.tag), fight, outcome)
    if isinstance(action, actions.Strike):
        return replace(record, played=as_played(stage, action, outcome.entry, luck), amends=amends)
    return record


def _before_last_hit(file: FightFile, fight: Fight) -> tuple[int, Played, Fight]:
    last = file.last("done")
    played = last and file.record(last).played
    if not (last and played):
        raise KnockbackError("The last action is not a hit. Undo back to the hit that you mean.")
    version: int | None = last
    while version:  # a hit that was amended before is unwound through each amendment
        record = file.record(version)
        fight, version = with_changes(fight, reversed_changes(record.changes)), record.amends
    return last, played, fight


def _undo(file: FightFile) -> Record:
    if (version := file.last("done")) is None:
        raise KnockbackError("There is nothing to undo.")
    record = file.record(version)
    file.set_status(version, "undone")
    file.set_status(record.amends, "done")
    entry = Entry(f"Undone: {record.logged.entry.headline}")
    return Record(
        Logged(file.version() + 1, "undo", "history", entry), reversed_changes(record.changes)
    )


def _redo(file: FightFile) -> Record:
    if (version := file.first("undone")) is None:
        raise KnockbackError("There is nothing to redo.")
    record = file.record(version)
    file.set_status(version, "done")
    file.set_status(record.amends, "amended")
    entry = Entry(f"Redone: {record.logged.entry.headline}")
    return Record(Logged(file.version() + 1, "redo", "history", entry), record.changes)
