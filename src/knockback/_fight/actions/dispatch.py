"""Which function carries out which action."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._fight import action_types
from knockback._fight.actions import (
    combatants,
    ground,
    initiative,
    mishaps,
    reminders,
    turns,
    walls,
)
from knockback._fight.actions.attack import attack
from knockback._fight.actions.manoeuvres import manoeuvre
from knockback._fight.log import Entry, Outcome
from knockback._fight.rulings import staging
from knockback._fight.rulings.action_dice import ActionDice, RolledWith, Waiting
from knockback._fight.state import FightState
from knockback._games.registry import read_options


def _edit_settings(fight: FightState, action: action_types.EditSettings) -> Outcome:
    old = fight.settings
    # Every option is stored, so that a new default in a later release changes no fight.
    options = msgspec.to_builtins(read_options(fight.system, old.options | action.options))
    note = old.note if action.note is None else action.note
    settings = replace(old, options=options, units=action.units or old.units, note=note)
    return Outcome(replace(fight, settings=settings), Entry("Changed the settings."))


_PLAYS: dict[type, Callable[[FightState, Any], Outcome]] = {
    action_types.Add: combatants.add,
    action_types.Edit: combatants.edit,
    action_types.Remove: combatants.remove,
    action_types.Move: combatants.move,
    action_types.Recall: combatants.recall,
    action_types.Remind: reminders.remind,
    action_types.Adjust: combatants.adjust,
    action_types.AddArea: ground.add_area,
    action_types.EditArea: ground.edit_area,
    action_types.RemoveArea: ground.remove_area,
    action_types.Recover: combatants.recover,
    action_types.Initiative: initiative.initiative,
    action_types.EndInitiative: initiative.end_initiative,
    action_types.AddWalls: walls.add_walls,
    action_types.EditWalls: walls.edit_walls,
    action_types.RemoveWalls: walls.remove_walls,
    action_types.EditMap: walls.edit_map,
    action_types.EditSettings: _edit_settings,
}
_ROLLING_PLAYS: dict[type, Callable[[FightState, Any, ActionDice], Outcome | Waiting]] = {
    action_types.Attack: attack,
    action_types.MakeManoeuvre: manoeuvre,
    action_types.TakeDamage: mishaps.take_damage,
    action_types.Fall: mishaps.fall,
    action_types.NextTurn: turns.next_turn,
}

A = TypeVar("A", bound=action_types.BaseAction)


def pinned(fight: FightState, action: A) -> A:
    """The action with nothing left to a name or to chance, so that it can be played again."""
    if isinstance(action, action_types.Attack):
        return cast(A, staging.pinned(fight, action))
    if isinstance(action, action_types.Initiative) and action.seed is None:
        return replace(action, seed=fresh_seed())
    named = {name: getattr(action, name, None) for name in ("who", "target", "catcher")}
    return replace(
        action, **{name: fight.find(who) for name, who in named.items() if who is not None}
    )


def play(
    fight: FightState, action: action_types.BaseAction, rolled_with: RolledWith | None = None
) -> Outcome | Waiting:
    """Any action but those that need the fight's history: undo, redo, amend and answer."""
    action = pinned(fight, action)
    if not isinstance(action, action_types.RollingAction):
        done = _PLAYS[type(action)](fight, action)
        return Outcome(settled(done.fight), done.entry)
    dice = ActionDice(action, rolled_with or {})
    outcome = _ROLLING_PLAYS[type(action)](fight, action, dice)
    if isinstance(outcome, Waiting):
        return replace(outcome, rerolled_by=tuple(dice.rerolled_by.values()))
    after = outcome.fight
    for who in dice.rerolled_by.values():
        after = after.with_sheet(who, after.rules.after_reroll(after.combatants[who]))
    return Outcome(settled(after), replace(outcome.entry, dice=dice.logged(fight)))


def settled(fight: FightState) -> FightState:
    """With all that follows for some combatants from what has befallen others."""
    if changes := fight.rules.settled(fight.combatants):
        fight = replace(fight, combatants={**fight.combatants, **changes})
    return reminders.reminders_settled(fight)


def play_all(fight: FightState, *steps: action_types.BaseAction) -> Outcome:
    """Several actions that need no dice, as one."""
    headlines = []
    for action in steps:
        outcome = play(fight, action)
        assert isinstance(outcome, Outcome)
        fight = outcome.fight
        headlines.append(outcome.entry.headline)
    return Outcome(fight, Entry(" ".join(headlines)))
