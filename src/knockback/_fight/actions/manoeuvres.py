"""The actions other than an attack, which each game lists for itself, and checks."""

from collections.abc import Iterator

from msgspec.structs import replace

from knockback._engine.events import Checked, Granted, every, first
from knockback._engine.fight_rules import Manoeuvre, Situation, Trial
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, OverrulableError
from knockback._fight import action_types
from knockback._fight.actions.reminders import remind
from knockback._fight.actions.spending import about_to_act, granted, spend, spending_warnings
from knockback._fight.actions.turn_change import TurnChange
from knockback._fight.actions.turns import pass_turn
from knockback._fight.board.distances import closed_in, separation
from knockback._fight.board.props import stand_in
from knockback._fight.log import Outcome
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.applying import applied
from knockback._fight.state import FightState
from knockback._schema.checking import checked
from knockback._text.names import listed
from knockback._text.units import spoken_distance


def manoeuvre_named(fight: FightState, name: str) -> Manoeuvre[Sheet]:
    known = fight.rules.manoeuvres
    if name not in known:
        raise KnockbackError(
            f"{fight.system.title} has no such action, only {listed(known)}.", "name"
        )
    return known[name]


def situation_of(
    fight: FightState, action: action_types.MakeManoeuvre | action_types.MakeCheck
) -> Situation[Sheet]:
    who, cast = fight.find(action.who), fight.combatants
    key = None if action.target is None else fight.find_target(action.target)
    against = getattr(action, "against", None)
    return Situation(
        cast[who],
        None if key is None else cast.get(key) or stand_in(fight, key, cast[who].at),
        cast,
        fight.options,
        checked(action.choices, fight.system.choices, "choices"),
        None if against is None else cast[fight.find(against)],
        None if key is None else separation(fight, who, key),
    )


def bar_to(kind: Manoeuvre[Sheet], now: Situation[Sheet]) -> str | None:
    """Raises if it lacks a target of the right sort, which not even the GM can overrule."""
    target = now.target
    is_prop = bool(target and target.as_prop and not target.as_prop.is_wall)
    if kind.target == "prop" and not is_prop:
        raise KnockbackError(f"{kind.label} needs a prop as its target. Say which.", "target")
    is_missing = kind.target != "prop" and (target.as_prop if target else kind.target)
    if target is now.sheet or is_missing:
        raise KnockbackError(f"{kind.label} needs someone else as its target. Say whom.", "target")
    return kind.bar(now.sheet) or kind.bar_on(now)


def decide_manoeuvre(
    fight: FightState, action: action_types.MakeManoeuvre, dice: ActionDice
) -> tuple[TurnChange, Iterator[str]] | Waiting:
    """With its warnings, which are worded only if they are read."""
    who, kind = fight.find(action.who), manoeuvre_named(fight, action.name)
    now = situation_of(fight := about_to_act(fight, who), action)
    if (bar := bar_to(kind, now)) and not action.force:
        raise OverrulableError(f"{fight.name_of(who)} may not. {bar}")
    if kind.is_close and now.target and fight.rules.closes_in(now.choices):
        now = situation_of(fight := closed_in(fight, who, now.target.id or 0), action)
    if isinstance(events := dice.play(fight, kind.make(now)), OpenQuestion):
        return Waiting([events])
    done, cost = applied(fight, events), kind.cost(now.sheet)
    after = spend(done, who, cost)
    change = TurnChange(granted(after, who) if first(Granted, events) else after)
    change.events = events
    turns = after.turns
    is_last = turns.up == (who,) and len(turns.order) > 1  # the rest of a group may yet act
    if kind.ends_turn and is_last and (waiting := pass_turn(change, dice)):
        return waiting

    def warnings() -> Iterator[str]:
        yield from [f"The GM overruled this: {bar}"] if bar else ()
        yield from spending_warnings(done, who, cost)
        yield from _irregular(fight, now, kind.is_close)

    return change, warnings()


def manoeuvre(
    fight: FightState, action: action_types.MakeManoeuvre, dice: ActionDice
) -> Outcome | Waiting:
    if isinstance(done := decide_manoeuvre(fight, action, dice), Waiting):
        return done
    change, warnings = done
    return Outcome(change.fight, replace(change.entry(fight), warnings=tuple(warnings)))


def overreach_in(fight: FightState, now: Situation[Sheet]) -> str | None:
    attack = next(iter(now.sheet.attacks), fight.system.attack())
    return fight.rules.overreach(now.sheet, attack, now.choices)


def _irregular(fight: FightState, now: Situation[Sheet], is_close: bool) -> Iterator[str]:
    yield from filter(None, [overreach_in(fight, now)])
    if is_close and now.target and now.apart:
        reach = fight.rules.reach(now.sheet, fight.system.attack(), now.apart)
        distance = spoken_distance(now.apart.distance_ft, fight.settings.units)
        yield from [f"{reach.warning}: {now.target.name} was {distance} away."] * reach.is_beyond


def check(fight: FightState, action: action_types.MakeCheck, dice: ActionDice) -> Outcome | Waiting:
    who, now = fight.find(action.who), situation_of(fight, action)
    if now.target and (now.target is now.sheet or now.target.as_prop):
        raise KnockbackError("A check is opposed by someone else. Say whom.", "target")
    trial = Trial(action.trait, action.modifier, action.dc, action.their_trait, action.prime)
    if isinstance(events := dice.play(fight, fight.rules.check(now, trial)), OpenQuestion):
        return Waiting([events])
    change, warnings = TurnChange(applied(fight, events)), tuple(_irregular(fight, now, False))
    change.events = events
    after, entry = change.fight, change.entry(fight)
    if action.cost != "free":
        warnings += spending_warnings(after, who, action.cost)
        after = spend(after, who, action.cost)
    (result,) = every(Checked, events)
    if action.leaves and result.passed is None:
        raise KnockbackError("Give a DC or an opponent, for it to leave anything.", "leaves")
    if action.leaves and result.passed == bool(now.target):
        bearer = now.target.id if now.target and now.target.id else who
        left = remind(
            after, action_types.Remind(who=bearer, text=action.leaves, until=action.until)
        )
        after, warnings = left.fight, warnings + left.entry.warnings
        entry = replace(
            entry,
            headline=f"{entry.headline} {left.entry.headline}",
            told=entry.told + left.entry.told,
        )
    return Outcome(after, replace(entry, warnings=warnings))
