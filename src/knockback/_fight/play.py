"""Which function carries out which action."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from knockback._engine.playing import fresh_seed
from knockback._fight import (
    actions,
    areas,
    combatants,
    initiative,
    mishaps,
    reminders,
    staging,
    terrain,
    turns,
)
from knockback._fight.attacking import attack
from knockback._fight.log import Entry, Outcome
from knockback._fight.manoeuvres import manoeuvre
from knockback._fight.rolling import RolledWith, Roller, Waiting
from knockback._fight.state import FightState
from knockback._games.table import read_options


def _edit_settings(fight: FightState, action: actions.EditSettings) -> Outcome:
    old = fight.settings
    # Every option is stored, so that a new default in a later release changes no fight.
    options = msgspec.to_builtins(read_options(fight.rules, old.options | action.options))
    note = old.note if action.note is None else action.note
    settings = replace(old, options=options, units=action.units or old.units, note=note)
    return Outcome(replace(fight, settings=settings), Entry("Changed the settings."))


_PLAYS: dict[type, Callable[[FightState, Any], Outcome]] = {
    actions.Add: combatants.add,
    actions.Edit: combatants.edit,
    actions.Remove: combatants.remove,
    actions.Move: combatants.move,
    actions.Recall: combatants.recall,
    actions.Remind: reminders.remind,
    actions.Adjust: combatants.adjust,
    actions.AddArea: areas.add_area,
    actions.EditArea: areas.edit_area,
    actions.RemoveArea: areas.remove_area,
    actions.Recover: combatants.recover,
    actions.Initiative: initiative.initiative,
    actions.EndInitiative: initiative.end_initiative,
    actions.AddWalls: terrain.add_walls,
    actions.EditWalls: terrain.edit_walls,
    actions.RemoveWalls: terrain.remove_walls,
    actions.EditMap: terrain.edit_map,
    actions.EditSettings: _edit_settings,
}
_ROLLING_PLAYS: dict[type, Callable[[FightState, Any, Roller], Outcome | Waiting]] = {
    actions.Attack: attack,
    actions.MakeManoeuvre: manoeuvre,
    actions.TakeDamage: mishaps.take_damage,
    actions.Fall: mishaps.fall,
    actions.NextTurn: turns.next_turn,
}

A = TypeVar("A", bound=actions.BaseAction)


def pinned(fight: FightState, action: A) -> A:
    """The action with nothing left to a name or to chance, so that it can be played again."""
    if isinstance(action, actions.Attack):
        return cast(A, staging.pinned(fight, action))
    if isinstance(action, actions.Initiative) and action.seed is None:
        return replace(action, seed=fresh_seed())
    named = {name: getattr(action, name, None) for name in ("who", "target", "catcher")}
    return replace(
        action, **{name: fight.find(who) for name, who in named.items() if who is not None}
    )


def play(
    fight: FightState, action: actions.BaseAction, rolled_with: RolledWith | None = None
) -> Outcome | Waiting:
    """Any action but those that need the fight's history: undo, redo, amend and answer."""
    action = pinned(fight, action)
    if not isinstance(action, actions.RollingAction):
        done = _PLAYS[type(action)](fight, action)
        return Outcome(settled(done.fight), done.entry)
    roller = Roller(action, rolled_with or {})
    outcome = _ROLLING_PLAYS[type(action)](fight, action, roller)
    if isinstance(outcome, Waiting):
        return replace(outcome, rerolled_by=tuple(roller.rerolled_by.values()))
    after = outcome.fight
    for who in roller.rerolled_by.values():
        after = after.with_sheet(who, after.rules.turns.after_reroll(after.combatants[who]))
    return Outcome(settled(after), replace(outcome.entry, dice=roller.logged(fight)))


def settled(fight: FightState) -> FightState:
    """With all that follows for some combatants from what has befallen others."""
    if changes := fight.rules.turns.settled(fight.combatants):
        fight = replace(fight, combatants={**fight.combatants, **changes})
    return reminders.reminders_settled(fight)


def play_all(fight: FightState, *steps: actions.BaseAction) -> Outcome:
    """Several actions that need no dice, as one."""
    headlines = []
    for action in steps:
        outcome = play(fight, action)
        assert isinstance(outcome, Outcome)
        fight = outcome.fight
        headlines.append(outcome.entry.headline)
    return Outcome(fight, Entry(" ".join(headlines)))
