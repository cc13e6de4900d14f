"""The actions other than an attack, which each game lists for itself."""

from msgspec.structs import replace

from knockback._engine.events import Did, every
from knockback._engine.fight_rules import Situation
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight import action_types
from knockback._fight.actions import turns
from knockback._fight.log import Outcome
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.applying import applied
from knockback._fight.state import FightState
from knockback._text.names import listed


def manoeuvre(
    fight: FightState, action: action_types.MakeManoeuvre, dice: ActionDice
) -> Outcome | Waiting:
    who, known = fight.find(action.who), fight.rules.manoeuvres
    if action.name not in known:
        raise KnockbackError(
            f"{fight.system.title} has no such action, only {listed(known)}.", "name"
        )
    fight = turns.about_to_act(fight, who)
    kind, sheet = known[action.name], fight.combatants[who]
    target = None if action.target is None else fight.combatants[fight.find(action.target)]
    if target is sheet or (kind.needs_target and target is None):
        raise KnockbackError(f"{kind.label} needs someone else as its target. Say whom.", "target")
    if (bar := kind.bar(sheet)) and not action.force:
        raise OverrulableError(f"{fight.name_of(who)} may not. {bar}")
    events = dice.play(fight, kind.make(Situation(sheet, target, fight.combatants, fight.options)))
    if isinstance(events, OpenQuestion):
        return Waiting([events])
    (done,) = every(Did, events)
    fight, warnings = turns.spend(fight, who, kind.cost(sheet))
    passing = turns.Passing(applied(fight, events))
    passing.events, passing.deeds = events, [done.deed]
    if kind.ends_turn and who == fight.turns.current and len(fight.turns.order) > 1:
        if asked := passing.end_turn(dice):
            return Waiting([asked])
        passing.begin_next()
    overruled = (f"The GM overruled this: {bar}",) if bar else ()
    return Outcome(
        passing.fight, replace(passing.entry(says_who_is_up=False), warnings=overruled + warnings)
    )
