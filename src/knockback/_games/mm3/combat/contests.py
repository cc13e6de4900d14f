"""M61: a check of any trait, against a DC or another's check. Feint and the rest fill it in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from knockback._engine.effects import marked, through_next_turn
from knockback._engine.events import Became, Checked, Did, Emit, Event
from knockback._engine.fight_rules import Situation, Trial, actor
from knockback._engine.narration import Terms
from knockback._engine.people import Person, Privy
from knockback._engine.procedures import Procedure, Stage, Stateless
from knockback._engine.questions import Ask, D20Roll, Next, Rolled
from knockback._engine.request import people_of
from knockback._games.mm3.combat.attack import attack_stage, attacker_after, back_on_guard
from knockback._games.mm3.combat.checks import (
    NATURAL_20,
    GradedCheck,
    Tried,
    acrobatics_terms,
    athletics_terms,
    better_of,
    degrees_of,
    penalty_terms,
    standing,
)
from knockback._games.mm3.combat.defenses import defense_terms
from knockback._games.mm3.combat.effort import strained
from knockback._games.mm3.combat.grabs import unarmed
from knockback._games.mm3.combat.state import State, afflicted, exposure, state_of
from knockback._games.mm3.request import Character, Effect
from knockback._text.names import find, listed, printable
from knockback._text.units import counted

_Now = Situation[Character]
_Sequel = Callable[[int], Iterable[Event]]
"""What follows from so many degrees of success, or of failure below 0."""

_ABILITIES = ("strength", "agility", "dexterity")
_RESISTANCES = ("toughness", "fortitude", "will", "dodge", "parry")
_USUAL_SKILLS = ("deception", "insight", "intimidation", "perception", "persuasion", "stealth")
_AID_DC = 10
_TRIP_PENALTY = -2


class _Die(D20Roll, frozen=True):
    """A die with nothing to be graded against yet."""

    def grade(self, rolled: Rolled) -> Rolled:
        return rolled


class _DegreesCheck(GradedCheck, frozen=True):
    def grade(self, rolled: Rolled) -> int:
        return self.degrees(rolled)


class _OpposingCheck(GradedCheck, frozen=True):
    def grade(self, rolled: Rolled) -> Rolled:
        return rolled


class Totalled(Event, frozen=True):
    """One side's die, where there is no DC."""

    who: Person
    key: str
    bonus: Terms


def traits(sheet: Character) -> list[str]:
    skills = sorted({*_USUAL_SKILLS, *sheet.skills, "acrobatics", "athletics"})
    return [*dict.fromkeys([*skills, *_ABILITIES, *_RESISTANCES])]


def trait_terms(sheet: Character, name: str) -> Terms:
    """M50: the impaired do worse at all but resisting. An untrained skill counts for 0."""
    known = traits(sheet)
    trait = known[find(name, known, "trait")]
    if trait in _RESISTANCES:
        bruised = {"bruised": -sheet.bruises} if trait == "toughness" else {}
        return defense_terms(sheet, trait, exposure(sheet)) | bruised
    if trait == "acrobatics":
        return acrobatics_terms(sheet, sheet.conditions)
    if trait == "athletics":
        return athletics_terms(sheet)
    untrained = sheet.agility if trait == "stealth" else 0
    rank = getattr(sheet, trait) if trait in _ABILITIES else sheet.skills.get(trait, untrained)
    return {printable(trait).capitalize(): rank} | penalty_terms(sheet.conditions)


def _best(sheet: Character, *names: str) -> Terms:
    return better_of(*(trait_terms(sheet, name) for name in names))


def _against_dc(now: _Now, bonus: Terms, dc: int, sequel: _Sequel) -> Stage[Any]:
    """M1-M3."""
    trait = next(iter(bonus))
    check = _DegreesCheck(
        "check", actor(now.sheet), (trait,), sum(bonus.values()), dc, now.options.degree_bands
    )

    def stage(state: Any, emit: Emit) -> Next[Any]:
        def rolled(degrees: int) -> Any:
            emit(Tried("M61", trait, check, bonus, degrees > 0, _in_words(degrees)))
            return _told(sequel(degrees), state, emit)

        return Ask(check, rolled)

    return stage


def _opposed(now: _Now, bonus: Terms, theirs: Terms, sequel: _Sequel) -> Stage[Any]:
    """The higher total wins. A tie goes to the higher bonus, and then to the defender."""
    assert now.target
    who, foe, bands = actor(now.sheet), actor(now.target), now.options.degree_bands
    own, other = sum(bonus.values()), sum(theirs.values())

    def stage(state: Any, emit: Emit) -> Next[Any]:
        def first(die: Rolled) -> Next[Any]:
            emit(Totalled(who, "check", bonus))
            total, trait = standing(die)[0] + own, next(iter(theirs))
            purpose = f"{trait} against ", who
            check = _OpposingCheck("opposed", foe, purpose, other, total + (own > other), bands)

            def second(their_die: Rolled) -> Any:
                margin = total - standing(their_die)[0] - other
                degrees = degrees_of(margin, bands) if margin or own > other else -1
                degrees = _with_twenties(degrees, die, their_die)
                result = f"{who} {'wins' if degrees > 0 else 'loses'}"
                emit(Tried("M61", f"{foe} opposes", check, theirs, degrees < 0, result))
                return _told(sequel(degrees), state, emit)

            return Ask(check, second)

        return Ask(_Die("check", who, (f"{next(iter(bonus))} against ", foe), own), first)

    return stage


def _with_twenties(degrees: int, die: Rolled, their_die: Rolled) -> int:
    """M3: a natural 20 is one degree better for its own side. There is no degree 0."""
    shift = (standing(die) == (NATURAL_20, True)) - (standing(their_die) == (NATURAL_20, True))
    return degrees + shift or shift


def _told(events: Iterable[Event], state: Any, emit: Emit) -> Any:
    for event in events:
        emit(event)
    return state


def _in_words(degrees: int) -> str:
    return f"{counted(abs(degrees), 'degree')} of {'success' if degrees > 0 else 'failure'}"


def _own(now: _Now, bonus: Terms, modifier: int = 0) -> Terms:
    """M62."""
    effort, is_strength = now.choices.extra_effort, next(iter(bonus)) in ("Strength", "Athletics")
    extra = 2 if effort == "bonus" else effort == "strength" and is_strength
    return bonus | {"modifier": modifier + now.choices.attack_modifier, "extra effort": int(extra)}


def _procedure(now: _Now, stage: Stage[Any]) -> Procedure[Any]:
    if now.choices.extra_effort is None:
        return Procedure(Stateless(), [stage])
    after = Became(actor(now.sheet), strained(now.sheet, now.choices.extra_effort))
    return Procedure(Stateless(), [stage], lambda state: [after])


def check(now: _Now, trial: Trial) -> Procedure[Any]:
    who, bonus = actor(now.sheet), _own(now, trait_terms(now.sheet, trial.trait), trial.modifier)
    trait = next(iter(bonus))
    foe = (" against ", actor(now.target)) if now.target else ()

    def sequel(degrees: int) -> Iterator[Event]:
        yield Did((who, f" checks {trait}", *foe, f": {_in_words(degrees)}."))
        yield Checked(degrees > 0)

    def open_ended(state: Stateless, emit: Emit) -> Next[Stateless]:
        def rolled(die: Rolled) -> Any:
            total = Privy(f": {standing(die)[0] + sum(bonus.values())}.", ".", who.id)
            events = Totalled(who, "check", bonus), Did((who, f" checks {trait}", total))
            return _told((*events, Checked(None)), state, emit)

        return Ask(_Die("check", who, (trait,), sum(bonus.values())), rolled)

    if now.target:
        theirs = trait_terms(now.target, trial.their_trait or trial.trait)
        return _procedure(now, _opposed(now, bonus, theirs, sequel))
    stage = open_ended if trial.dc is None else _against_dc(now, bonus, trial.dc, sequel)
    return _procedure(now, stage)


def _leaving(now: _Now, verb: str, effect: Callable[[int], Effect]) -> _Sequel:
    """On a success the target has an effect, in place of the last such one from the same hand."""

    def sequel(degrees: int) -> Iterator[Event]:
        assert now.target
        who, target = actor(now.sheet), actor(now.target)
        if degrees < 0:
            yield Did((who, f" fails to {verb} ", target, "."))
            return
        left = effect(degrees)
        names = f": {listed(left.conditions)}" * bool(left.conditions)
        yield Did((who, f" {verb}s ", target, f"{names}."))
        yield Became(target, afflicted(now.target, left))

    return sequel


def feint(now: _Now) -> Procedure[Any]:
    assert now.target
    left = Effect(cause="feint", by=now.sheet.id, until=through_next_turn(now.sheet.id))
    bonus, theirs = _best(now.sheet, "deception"), _best(now.target, "insight", "deception")
    sequel = _leaving(now, "feint", lambda degrees: left)
    return _procedure(now, _opposed(now, _own(now, bonus), theirs, sequel))


def demoralize(now: _Now) -> Procedure[Any]:
    def left(degrees: int) -> Effect:
        return Effect(
            cause="demoralize",
            by=now.sheet.id,
            conditions=("disabled" if degrees >= 4 else "impaired",),
            until=through_next_turn(now.sheet.id),
        )

    assert now.target
    bonus, theirs = _best(now.sheet, "intimidation"), _best(now.target, "insight", "will")
    return _procedure(
        now, _opposed(now, _own(now, bonus), theirs, _leaving(now, "demoralize", left))
    )


def trip(now: _Now) -> Procedure[Any]:
    request = unarmed(now, "trip", _TRIP_PENALTY)
    (who, foe), target = people_of(request), back_on_guard(request.target)
    bonus, theirs = (_best(each, "athletics", "acrobatics") for each in (now.sheet, target))

    def sequel(degrees: int) -> Iterator[Event]:
        yield Did((who, " trips ", foe, ": prone.") if degrees > 0 else failure)
        yield Became(foe, marked(target, "prone") if degrees > 0 else target)

    def conclude(state: State) -> list[Event]:
        missed = [Did(failure), Became(foe, target)] if state.over else []
        return [*missed, Became(who, attacker_after(request))]

    failure = who, " fails to trip ", foe, "."
    stages = [attack_stage(request, who, foe), _opposed(now, bonus, theirs, sequel)]
    return Procedure(state_of(target), stages, conclude)


def aid(cause: str, now: _Now) -> Procedure[Any]:
    """Its target is the ally. With no foe named, it counts against any."""

    def left(degrees: int) -> Effect:
        return Effect(
            cause=cause,
            by=now.sheet.id,
            rank=5 if degrees >= 3 else 2,
            against=now.against.id if now.against else None,
            until=through_next_turn(now.target.id if now.target else None),
        )

    best = max((each.bonus or 0 for each in now.sheet.attacks), default=0)
    bonus = _own(now, {"Attack": best} | penalty_terms(now.sheet.conditions))
    return _procedure(now, _against_dc(now, bonus, _AID_DC, _leaving(now, "aid", left)))
