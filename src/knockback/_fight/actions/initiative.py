"""Putting the combatants in order. Those of one group share a total."""

from heapq import merge

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.drivers.play import seeded_total
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.spending import has_acted
from knockback._fight.actions.turn_change import TurnChange, unit_of
from knockback._fight.log import Entry, Outcome, story_entry
from knockback._fight.rulings.action_dice import ActionDice
from knockback._fight.state import FightState, Turns
from knockback._text.names import printable


def initiative(fight: FightState, action: action_types.Initiative) -> Outcome:
    """Whoever has had this round's turn gets no other, and nobody else loses theirs."""
    takers = [who for who, sheet in fight.combatants.items() if not sheet.bystander]
    if not takers:
        raise KnockbackError("There is nobody to roll for. Add a combatant first.")
    turns, change = fight.turns, TurnChange(fight)
    totals, steps = _totals(fight, takers, action)
    order = _order(fight, totals, {} if action.afresh else turns.totals)
    if turns.round and not action.afresh:
        change.set(order=order, totals=totals)
        return Outcome(change.fight, Entry("The turn order changes.", steps=tuple(steps)))
    waiting = (fight.combatants[who] for who in {*takers} - {*turns.acted})
    if turns.round and (has_acted(turns) or all(map(fight.rules.is_out, waiting))):
        # So rolling again as a round ends (V11) begins the next.
        change.end_turn(ActionDice(action_types.NextTurn(seed=action.seed), {}))
    else:
        change.put_off()
    change.set(order=order, totals=totals, round=turns.round or 1)
    change.begin_next()
    entry = change.entry(fight)
    return Outcome(change.fight, replace(entry, steps=(*entry.steps, *steps)))


def _order(fight: FightState, totals: dict[int, int], former: dict[int, int]) -> tuple[int, ...]:
    """Those whose totals stand keep their places, which stepping in may have changed."""
    leaders = {unit_of(fight, who): who for who in reversed(fight.combatants)}

    def rank(who: int) -> tuple[int, ...]:
        leader = leaders[unit_of(fight, who)]
        return totals[who], *fight.rules.initiative(fight.combatants[leader])[1:], -leader, -who

    staying = [who for who in fight.turns.order if former.get(who) == totals[who]]
    moving = sorted(totals.keys() - {*staying}, key=rank, reverse=True)
    return tuple(merge(staying, moving, key=rank, reverse=True))


def _totals(
    fight: FightState, takers: list[int], action: action_types.Initiative
) -> tuple[dict[int, int], list[Step]]:
    rules = fight.rules
    kept = {} if action.afresh else fight.turns.totals
    typed = {fight.find(each.who): each.total for each in action.totals}
    steps = [
        Step(rules.rule, f"{_unit_name(fight, who)}: {total}.", "B") for who, total in typed.items()
    ]
    retyped = {unit_of(fight, who): total for who, total in typed.items()}
    shared = {unit_of(fight, who): total for who, total in kept.items()} | retyped
    totals = {
        who: total for who, total in kept.items() if unit_of(fight, who) not in retyped
    } | typed
    for who in takers:
        sheet = fight.combatants[who]
        if (unit := unit_of(fight, who)) not in shared:
            face = seeded_total(action.seed or 0, f"initiative_{who}", rules.initiative_die)
            shared[unit] = face + (bonus := rules.initiative(sheet)[0])
            name = _unit_name(fight, who)
            steps.append(
                Step(rules.rule, f"{name}: {face} rolled {bonus:+} = {shared[unit]}.", "B")
            )
        totals.setdefault(who, shared[unit])
    return {who: totals[who] for who in takers}, steps


def _unit_name(fight: FightState, who: int) -> str:
    group = fight.combatants[who].group
    return f"Each {printable(group)}" if group else fight.name_of(who)


def end_initiative(fight: FightState, action: action_types.EndInitiative) -> Outcome:
    return Outcome(replace(fight, turns=Turns()), story_entry(fight, ("Initiative ends.",)))
