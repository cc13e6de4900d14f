"""Initiative, rounds, and what an action costs. Turn order only ever warns: the GM decides."""

from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.events import Cost, Did, first
from knockback._engine.playing import seeded_total
from knockback._engine.turns import without
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight import actions
from knockback._fight.applying import applied
from knockback._fight.log import Entry, Outcome, story_entry, turn_entry
from knockback._fight.rolling import OpenQuestion, Roller, Waiting
from knockback._fight.state import FightState, Turns
from knockback._text.names import listed


def about_to_act(fight: FightState, who: int) -> FightState:
    """With no initiative to say when a turn starts, one's own next action ends a stance."""
    if fight.turns.round:
        return fight
    return fight.with_sheet(who, fight.rules.turns.at_turn_start(fight.combatants[who]))


def spend(fight: FightState, who: int, cost: Cost) -> tuple[FightState, tuple[str, ...]]:
    """Count an action, and warn of anything irregular in it."""
    rules, turns, sheet = fight.rules.turns, fight.turns, fight.combatants[who]
    warnings = ["is out of the fight, and could not normally act"] if rules.is_out(sheet) else []
    if turns.round and who != turns.current:
        warnings.append("is acting out of turn")
    elif turns.round:
        fight = replace(fight, turns=replace(turns, spent=(*turns.spent, cost)))
        warnings += filter(None, [rules.overspent(sheet, fight.turns.spent)])
    return fight, tuple(f"{fight.name_of(who)} {warning}." for warning in warnings)


def manoeuvre(
    fight: FightState, action: actions.MakeManoeuvre, roller: Roller
) -> Outcome | Waiting:
    who, rules = fight.find(action.who), fight.rules.turns
    if action.name not in rules.manoeuvres:
        known = listed(rules.manoeuvres)
        raise KnockbackError(f"{fight.rules.title} has no such action, only {known}.", "name")
    fight = about_to_act(fight, who)
    kind, name, sheet = rules.manoeuvres[action.name], fight.name_of(who), fight.combatants[who]
    bar = kind.bar(sheet)
    if bar and not action.force:
        raise OverrulableError(f"{name} may not. {bar}")
    events = roller.play(fight, kind.make(sheet))
    if isinstance(events, OpenQuestion):
        return Waiting([events])
    done = first(Did, events)
    assert done
    fight, warnings = spend(fight, who, done.cost)
    fight = applied(fight, events)
    if done.ends_turn and who == fight.turns.current and len(fight.turns.order) > 1:
        fight = _passed(fight)
    steps = tuple(fight.rules.narrator(fight.settings.units).explain(events))
    overruled = (f"The GM overruled this: {bar}",) if bar else ()
    entry = story_entry(fight, done.deed)
    return Outcome(fight, replace(entry, steps=steps, warnings=overruled + warnings))


def initiative(fight: FightState, action: actions.Initiative) -> Outcome:
    if not fight.combatants:
        raise KnockbackError("There is nobody to roll for. Add a combatant first.")
    rules, turns = fight.rules.turns, fight.turns
    typed = {fight.find(each.who): each.total for each in action.totals}
    totals = ({} if action.afresh else turns.totals) | typed
    steps = [
        Step(rules.rule, f"{fight.name_of(who)}: {total}.", "B") for who, total in typed.items()
    ]
    for who, sheet in fight.combatants.items():
        if who not in totals:
            face = seeded_total(action.seed or 0, f"initiative_{who}", rules.initiative_die)
            totals[who] = face + (bonus := rules.initiative(sheet)[0])
            text = f"{fight.name_of(who)}: {face} rolled {bonus:+} = {totals[who]}."
            steps.append(Step(rules.rule, text, "B"))
    order = tuple(
        sorted(
            fight.combatants,
            key=lambda who: (totals[who], rules.initiative(fight.combatants[who])[1:]),
            reverse=True,
        )
    )
    if action.afresh and turns.round and turns.current == _able(fight, turns.order)[-1]:
        fight = _ended(fight)  # rolling again as a round ends (V11) begins the next
        turns = replace(turns, round=turns.round + 1)
    fight = replace(fight, turns=replace(turns, order=order, totals=totals, round=turns.round or 1))
    if turns.round and not action.afresh:
        return Outcome(fight, Entry("The turn order changes.", steps=tuple(steps)))
    fight = _begun(fight, _able(fight, order)[0])
    return Outcome(fight, replace(_whose_turn(fight), steps=tuple(steps)))


def next_turn(fight: FightState, action: actions.NextTurn, roller: Roller) -> Outcome:
    if not fight.turns.round:
        raise KnockbackError("Initiative has not been started. Roll or type it first.")
    fight = _passed(fight)
    return Outcome(fight, _whose_turn(fight))


def end_initiative(fight: FightState, action: actions.EndInitiative) -> Outcome:
    return Outcome(replace(fight, turns=Turns()), story_entry(fight, ("Initiative ends.",)))


def joined(fight: FightState, ids: range) -> FightState:
    """Latecomers go last, until they are given a total."""
    if not fight.turns.round:
        return fight
    return replace(fight, turns=replace(fight.turns, order=(*fight.turns.order, *ids)))


def left(fight: FightState, who: int) -> FightState:
    """The turn order without a combatant who is about to be removed."""
    if fight.turns.order == (who,):
        return replace(fight, turns=Turns())
    if fight.turns.current == who:
        fight = _passed(fight)
    turns = fight.turns
    order = tuple(each for each in turns.order if each != who)
    totals = {each: total for each, total in turns.totals.items() if each != who}
    fight = replace(fight, turns=replace(turns, order=order, totals=totals))
    return _begun(fight, order[0]) if turns.current == who else fight


def _passed(fight: FightState) -> FightState:
    """End this turn and begin the next, skipping whoever is out of the fight."""
    fight, turns = _ended(fight), fight.turns
    after = turns.order.index(turns.current) + 1
    who = _able(fight, turns.order[after:] + turns.order[:after])[0]
    wraps = turns.order.index(who) < after
    return _begun(replace(fight, turns=replace(turns, round=turns.round + wraps)), who)


def _ended(fight: FightState) -> FightState:
    who = fight.turns.current
    assert who is not None
    return fight.with_sheet(who, without(fight.combatants[who], *fight.turns.fading))


def _able(fight: FightState, order: tuple[int, ...]) -> tuple[int, ...]:
    is_out = fight.rules.turns.is_out
    return tuple(who for who in order if not is_out(fight.combatants[who])) or order


def _begun(fight: FightState, who: int) -> FightState:
    rules, sheet = fight.rules.turns, fight.combatants[who]
    turns = replace(fight.turns, current=who, spent=(), fading=rules.fading(sheet))
    return replace(fight.with_sheet(who, rules.at_turn_start(sheet)), turns=turns)


def _whose_turn(fight: FightState) -> Entry:
    who = fight.turns.current
    assert who is not None
    headline = f"Round {fight.turns.round}: {fight.name_of(who)} is up."
    return turn_entry(fight, headline)
