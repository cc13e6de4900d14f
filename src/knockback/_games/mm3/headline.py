"""A Mutants & Masterminds hit in one line, with none of the characters' numbers."""

from knockback._engine import headline
from knockback._engine.events import Became, Event, Missed, every, first
from knockback._engine.people import Phrase
from knockback._games.mm3.attack import Attacked
from knockback._games.mm3.damage import Resisting, Unresisted
from knockback._games.mm3.declaring import Declared
from knockback._games.mm3.request import Character
from knockback._games.mm3.state import HURT_NAMES, INCAPACITATED, State, state_of
from knockback._text.names import listed
from knockback._text.units import Units, spoken_distance


def headline_of(events: list[Event], units: Units) -> Phrase:
    (end, *_), hit = every(Became, events), first(Declared, events)
    assert isinstance(end.sheet, Character)
    after = state_of(end.sheet)
    if hit is None:
        victim = next(each.victim for each in events if isinstance(each, Resisting | Unresisted))
        return end.who, f" is {listed(harm(state_of(victim.sheet), after))}."
    if first(Missed, events):
        return headline.missed(hit.attacker, hit.target)
    results, route = harm(state_of(hit.request.target), after), hit.route
    if hit.plan.effect == "flight":
        action = headline.flown(hit.attacker, hit.target, events, units)
        upright = "hovering" if after.airborne else "still standing"
    else:
        action, upright = (hit.attacker, " hits ", hit.target), ""
        if stop := route.stumbled_into:
            action += (", who stumbles into ", stop.label)
        elif hit.plan.effect == "stumble":
            distance = f" back {spoken_distance(route.travelled_ft, units)}"
            action += (f", who stumbles{distance * bool(route.travelled_ft)}",)
    posture = "prone" if after.prone else upright
    if posture and after.hurt != INCAPACITATED:
        results.append(posture)
    critical = any(each.swing == "critical" for each in every(Attacked, events))
    return ("Critical hit! ",) * critical + headline.with_results(action, results)


def harm(before: State, after: State) -> list[str]:
    if after.hurt == INCAPACITATED:
        return ["incapacitated"]
    bruised = ["bruised"] if after.bruises > before.bruises else []
    worse = [HURT_NAMES[after.hurt]] if after.hurt > before.hurt else []
    return [*bruised, *worse] or ["no worse" if before.hurt or before.bruises else "unhurt"]
