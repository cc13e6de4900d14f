"""Putting the combatants in order. Those of one group share a total."""

from collections.abc import Hashable

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.drivers.play import seeded_total
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.turns import Passing
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.action_dice import ActionDice
from knockback._fight.state import FightState, Turns
from knockback._text.names import printable


def initiative(fight: FightState, action: action_types.Initiative) -> Outcome:
    if not fight.combatants:
        raise KnockbackError("There is nobody to roll for. Add a combatant first.")
    rules, turns, passing = fight.rules, fight.turns, Passing(fight)
    totals, steps = _totals(fight, action)
    leaders = {_unit(fight, who): who for who in reversed(fight.combatants)}

    def rank(who: int) -> tuple[int, ...]:
        leader = leaders[_unit(fight, who)]
        return totals[who], *rules.initiative(fight.combatants[leader])[1:], -leader

    able = [who for who in turns.order if not rules.is_out(fight.combatants[who])] or turns.order
    if action.afresh and turns.round and turns.current == able[-1]:
        # Rolling again as a round ends (V11) begins the next.
        passing.end_turn(ActionDice(action_types.NextTurn(seed=action.seed), {}))
        passing.end_round()
    order, now = tuple(sorted(fight.combatants, key=rank, reverse=True)), passing.fight.turns
    passing.fight = replace(
        passing.fight, turns=replace(now, order=order, totals=totals, round=now.round or 1)
    )
    if turns.round and not action.afresh:
        return Outcome(passing.fight, Entry("The turn order changes.", steps=tuple(steps)))
    passing.begin_round()
    entry = passing.entry()
    return Outcome(passing.fight, replace(entry, steps=(*entry.steps, *steps)))


def _totals(
    fight: FightState, action: action_types.Initiative
) -> tuple[dict[int, int], list[Step]]:
    rules = fight.rules
    kept = {} if action.afresh else fight.turns.totals
    typed = {fight.find(each.who): each.total for each in action.totals}
    steps = [
        Step(rules.rule, f"{_unit_name(fight, who)}: {total}.", "B") for who, total in typed.items()
    ]
    retyped = {_unit(fight, who): total for who, total in typed.items()}
    shared = {_unit(fight, who): total for who, total in kept.items()} | retyped
    totals = {who: total for who, total in kept.items() if _unit(fight, who) not in retyped} | typed
    for who, sheet in fight.combatants.items():
        if (unit := _unit(fight, who)) not in shared:
            face = seeded_total(action.seed or 0, f"initiative_{who}", rules.initiative_die)
            shared[unit] = face + (bonus := rules.initiative(sheet)[0])
            name = _unit_name(fight, who)
            steps.append(
                Step(rules.rule, f"{name}: {face} rolled {bonus:+} = {shared[unit]}.", "B")
            )
        totals.setdefault(who, shared[unit])
    return totals, steps


def _unit(fight: FightState, who: int) -> Hashable:
    return fight.combatants[who].group or who


def _unit_name(fight: FightState, who: int) -> str:
    group = fight.combatants[who].group
    return f"Each {printable(group)}" if group else fight.name_of(who)


def end_initiative(fight: FightState, action: action_types.EndInitiative) -> Outcome:
    return Outcome(replace(fight, turns=Turns()), story_entry(fight, ("Initiative ends.",)))
