"""Which function carries out which action, and what follows from any of them."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._engine.fight_rules import Separation
from knockback._engine.narration import setting_in_words
from knockback._fight import action_types
from knockback._fight.actions import (
    attack,
    combatants,
    ground,
    initiative,
    manoeuvres,
    map_settings,
    mishaps,
    moving,
    props,
    reminders,
    turns,
    walls,
)
from knockback._fight.actions.turn_change import in_order
from knockback._fight.board.distances import separation
from knockback._fight.board.props import props_settled
from knockback._fight.log import Entry, Outcome
from knockback._fight.rulings.action_dice import ActionDice, RolledWith, Waiting
from knockback._fight.rulings.blows import hangs_helpless
from knockback._fight.rulings.pinning import pinned_attack
from knockback._fight.state import FightState
from knockback._games.registry import read_options
from knockback._schema.fields import fields_of

A = TypeVar("A", bound=action_types.BaseAction)

_BEARER = attrgetter("held_by")


def _edit_settings(fight: FightState, action: action_types.EditSettings) -> Outcome:
    old, game = fight.settings, fight.system
    # Every option is stored, so that a new default in a later release changes no fight.
    options = msgspec.to_builtins(read_options(game, old.options | action.options))
    note = old.note if action.note is None else action.note
    was = msgspec.to_builtins(fight.options)
    rules_name = action.rules_name or (old.rules_name if options == was else None)
    units = action.units or old.units
    settings = replace(old, options=options, units=units, note=note, rules_name=rules_name)
    changes = [
        f"{field.label} is {setting_in_words(field, options[name])} "
        f"(was {setting_in_words(field, was[name])})"
        for name, field in fields_of(game.options).items()
        if options[name] != was[name]
    ]
    if settings.units != old.units:
        changes.append(f"distances are in {'metres' if settings.units == 'm' else 'feet'}")
    headline = f"Changed the rules: {'; '.join(changes)}." if changes else "Changed the settings."
    return Outcome(replace(fight, settings=settings), Entry(headline, backstage=not changes))


_PLAIN: dict[type, Callable[[FightState, Any], Outcome]] = {
    action_types.Add: combatants.add,
    action_types.Edit: combatants.edit,
    action_types.Remove: combatants.remove,
    action_types.Adjust: combatants.adjust,
    action_types.Recover: combatants.recover,
    action_types.Move: moving.move,
    action_types.Recall: moving.recall,
    action_types.Remind: reminders.remind,
    action_types.Clear: reminders.clear,
    action_types.Describe: reminders.describe,
    action_types.Initiative: initiative.initiative,
    action_types.EndInitiative: initiative.end_initiative,
    action_types.Delay: turns.delay,
    action_types.Ready: turns.ready,
    action_types.Grant: turns.grant,
    action_types.AddArea: ground.add_area,
    action_types.EditArea: ground.edit_area,
    action_types.RemoveArea: ground.remove_area,
    action_types.AddWalls: walls.add_walls,
    action_types.EditWalls: walls.edit_walls,
    action_types.RemoveWalls: walls.remove_walls,
    action_types.AddProp: props.add_prop,
    action_types.EditProp: props.edit_prop,
    action_types.RemoveProp: props.remove_prop,
    action_types.EditMap: map_settings.edit_map,
    action_types.EditSettings: _edit_settings,
}
_WITH_DICE: dict[type, Callable[[FightState, Any, ActionDice], Outcome | Waiting]] = {
    action_types.Attack: attack.attack,
    action_types.MakeManoeuvre: manoeuvres.manoeuvre,
    action_types.MakeCheck: manoeuvres.check,
    action_types.TakeDamage: mishaps.take_damage,
    action_types.Fall: mishaps.fall,
    action_types.NextTurn: turns.next_turn,
    action_types.StepIn: turns.step_in,
}


def pinned(fight: FightState, action: A) -> A:
    """The action with nothing left to a name or to chance, so that it can be played again."""
    if isinstance(action, action_types.Attack):
        return cast(A, pinned_attack(fight, action))
    if isinstance(action, action_types.Initiative) and action.seed is None:
        return replace(action, seed=fresh_seed())
    finders = {
        "who": fight.find,
        "catcher": fight.find,
        "against": fight.find,
        "target": fight.find_target,
    }
    named = {name: getattr(action, name, None) for name in finders}
    return replace(
        action, **{name: finders[name](who) for name, who in named.items() if who is not None}
    )


def carry_out(
    fight: FightState, action: action_types.BaseAction, rolled_with: RolledWith | None = None
) -> Outcome | Waiting:
    """Any action but those that need the fight's history: undo, redo, amend and answer."""
    action = pinned(fight, action)
    if isinstance(action, action_types.RollingAction):
        dice = ActionDice(action, rolled_with or {})
        outcome = _WITH_DICE[type(action)](fight, action, dice)
        if isinstance(outcome, Waiting):
            return replace(
                outcome,
                rerolled_by=tuple(dice.rerolled_by.values()),
                rolled_by=frozenset(dice.rolled_by),
            )
        after, entry = outcome.fight, replace(outcome.entry, dice=dice.logged(fight))
    else:
        done = _PLAIN[type(action)](fight, action)
        after, entry = in_order(done.fight), done.entry
    after = settled(fight, after)
    hanging = (
        f"{after.name_of(who)} is still in the air. Use Fall to bring them down."
        for who, sheet in after.combatants.items()
        if sheet.altitude_ft and hangs_helpless(after, fight.combatants.get(who, sheet), sheet)
    )
    return Outcome(after, replace(entry, warnings=(*entry.warnings, *hanging)))


def settled(before: FightState, fight: FightState) -> FightState:
    """With all that follows for some from what has befallen others."""
    is_unchanged = fight.combatants is before.combatants and fight.props is before.props
    return fight if is_unchanged or not _has_ties(fight) else _ties_settled(before, fight)


def _has_ties(fight: FightState) -> bool:
    ties = fight.rules.ties
    for sheet in fight.combatants.values():
        for effect in sheet.effects:
            if effect.cause in ties:
                return True
    return any(map(_BEARER, fight.props.values()))


def _ties_settled(before: FightState, fight: FightState) -> FightState:
    def has_moved(who: int) -> bool:
        was, now = before.combatants.get(who), fight.combatants[who]
        return was is not None and (was.at, was.altitude_ft) != (now.at, now.altitude_ft)

    def newly_apart(one: int, other: int) -> Separation | None:
        if not (has_moved(one) or has_moved(other)):
            return None
        was = separation(before, one, other) if before.combatants.keys() >= {one, other} else None
        now = separation(fight, one, other)
        return now if now and not (was and now.gap_ft <= was.gap_ft) else None

    if changes := fight.rules.settled(fight.combatants, before.combatants, newly_apart):
        return props_settled(replace(fight, combatants={**fight.combatants, **changes}))
    return props_settled(fight)


def carry_out_all(fight: FightState, *steps: action_types.BaseAction) -> Outcome:
    """Several actions that need no dice, as one."""
    entries = []
    for action in steps:
        outcome = carry_out(fight, action)
        assert isinstance(outcome, Outcome)
        fight = outcome.fight
        entries.append(outcome.entry)
    headline = " ".join(entry.headline for entry in entries)
    return Outcome(fight, Entry(headline, backstage=all(entry.backstage for entry in entries)))
