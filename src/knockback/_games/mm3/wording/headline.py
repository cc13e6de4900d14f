"""A Mutants & Masterminds hit in one line, with none of the characters' numbers."""

from collections.abc import Callable, Iterable

from knockback._engine import headline
from knockback._engine.events import Became, Event, Fell, Missed, Moved, every, first
from knockback._engine.people import Person, Phrase, joined
from knockback._games.mm3.combat.attack import Attacked
from knockback._games.mm3.combat.damage import Resisting, Unresisted, Wounded
from knockback._games.mm3.combat.falls import Caught
from knockback._games.mm3.combat.state import SLEEP, State, state_of
from knockback._games.mm3.conditions import HURT_NAMES, INCAPACITATED
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.knockback.landing import Landed
from knockback._games.mm3.request import Character
from knockback._games.mm3.wording.damage import wear
from knockback._text.names import listed
from knockback._text.units import Units, spoken_distance


def headline_of(
    events: list[Event], units: Units, as_seen: Callable[[Character], Character]
) -> Phrase:
    (end, *_), hit, fell = every(Became, events), first(Declared, events), first(Fell, events)
    assert isinstance(end.sheet, Character)
    after = state_of(as_seen(end.sheet))
    if hit is None:
        return _no_attack(events, end.who, after, units, as_seen)
    if first(Missed, events):
        return headline.missed(hit.attacker, hit.target)
    moved = first(Moved, events)
    hurled = hit.request.choices.hurl
    if moved and hit.plan.effect == "flight":
        verb = "throws" if hurled else "knocks"
        action = headline.flown(hit.attacker, hit.target, events, units, verb)
        upright = "still standing"
    else:
        deeds = [_stumble(hit, units) if moved and hit.plan.effect == "stumble" else ()]
        deeds += [(headline.falling(fell, units),)] if fell else []
        blow = hit.attacker, " throws " if hurled else " hits ", hit.target
        action = joined([blow, joined(deeds, " and ")], ", who ")
        upright = "still standing" * bool(fell)
    hovers = after.airborne and first(Landed, events)
    before = as_seen(hit.request.target)
    if before.as_prop:
        wounds = every(Wounded, events)
        results = [wear(before.as_prop, wounds[-1].after)] if wounds else []
    else:
        new = (each for each in as_seen(end.sheet).effects if each not in before.effects)
        anew = (name for each in new if each.cause == "affliction" for name in each.conditions)
        results = _results(state_of(before), after, "hovering" if hovers else upright, anew)
        results += ["awake"] * any(
            name in before.conditions and name not in after.others for name in SLEEP
        )
    critical = any(each.swing == "critical" for each in every(Attacked, events))
    return ("Critical hit! ",) * critical + headline.with_results(
        _with_catch(action, events), results
    )


def _no_attack(
    events: list[Event],
    who: Person,
    after: State,
    units: Units,
    as_seen: Callable[[Character], Character],
) -> Phrase:
    victims = (each.victim for each in events if isinstance(each, Resisting | Unresisted))
    before = next((state_of(as_seen(each.sheet)) for each in victims), after)
    if fell := first(Fell, events):
        action = _with_catch((who, f" {headline.falling(fell, units)}"), events)
        was_out = before.hurt == INCAPACITATED
        return headline.with_results(
            action, () if was_out else _results(before, after, "still standing")
        )
    return who, f" is {listed(harm(before, after))}."


def _stumble(hit: Declared, units: Units) -> Phrase:
    route = hit.route
    if route.stumbled_into:
        return "stumbles into ", route.stumbled_into.label
    if route.at_the_edge:
        return ("teeters on the edge",)
    return (
        f"stumbles back {spoken_distance(route.travelled_ft, units)}"
        if route.travelled_ft
        else "stumbles",
    )


def _with_catch(action: Phrase, events: list[Event]) -> Phrase:
    caught = first(Caught, events)
    return (*action, ", caught by ", caught.catcher) if caught else action


def _results(before: State, after: State, upright: str, anew: Iterable[str] = ()) -> list[str]:
    posture = "prone" if after.prone else upright
    return harm(before, after, anew) + [posture] * bool(posture and after.hurt != INCAPACITATED)


def harm(before: State, after: State, anew: Iterable[str] = ()) -> list[str]:
    """Conditions that were caused `anew` are told if nothing else has changed."""
    if after.hurt == INCAPACITATED:
        return ["already incapacitated" if before.hurt == INCAPACITATED else "incapacitated"]
    bruised = ["bruised"] if after.bruises > before.bruises else []
    worse = [HURT_NAMES[after.hurt]] if after.hurt > before.hurt else []
    gained = [name for name in after.others if name not in (*before.others, *HURT_NAMES.values())]
    unchanged = "no worse" if before.hurt or before.bruises else "unhurt"
    return [*bruised, *worse, *gained] or [*anew] or [unchanged]
