"""M50 and M52: resisting an Affliction, shaking it off, and waking."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.effects import ended, marked
from knockback._engine.events import Became, Did, Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.people import Privy, worded
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.questions import Ask, Next
from knockback._engine.request import Until, roll_key
from knockback._games.mm3.attack_parts import Affliction
from knockback._games.mm3.combat.areas import halved
from knockback._games.mm3.combat.causes import of_cause
from knockback._games.mm3.combat.checks import PassCheck, ResistanceCheck, attempt
from knockback._games.mm3.combat.damage import counted_degrees
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.ranks import CRITICAL_DC, EFFECT_DC, dc_terms
from knockback._games.mm3.combat.state import (
    SLEEP,
    State,
    afflicted,
    is_from_same_attack,
    state_of,
    with_conditions,
)
from knockback._games.mm3.conditions import INCAPACITATED, Condition
from knockback._games.mm3.request import Character, Effect, Request
from knockback._text.names import listed, printable

_THIRD_DEGREE = 3
_THIRD_DEGREE_ROUNDS = 10


class Afflicted(Event, frozen=True):
    """`degrees` is this result, and `degree` the one now in force.

    With no `check`, none was made.
    """

    victim: Victim
    check: ResistanceCheck | None
    bonus: Terms
    dc: Terms
    degrees: int
    degree: int
    gained: tuple[Condition, ...]


def affliction_stage(
    request: Request, affliction: Affliction, rank: int, victim: Victim
) -> Stage[State]:
    """Modifiers go to the Damage if there is any, and otherwise here, where they are in `rank`."""
    alone, resisted_by = not request.attack.deals_damage, affliction.resisted_by
    cause = Effect(
        cause="affliction",
        by=request.attacker.id,
        name=request.attack.name,
        rank=rank if alone else affliction.rank,
        overcome_by=affliction.overcome_by
        or ("fortitude" if resisted_by == "dodge" else resisted_by),
        degrees=affliction.conditions if affliction.progressive else (),
    )
    return partial(_afflict, victim, affliction, cause, request.choices.dc_modifier * alone)


def _afflict(
    victim: Victim,
    affliction: Affliction,
    cause: Effect,
    modifier: int,
    swung: State,
    emit: Emit,
) -> Next[State]:
    state = replace(swung, critical=False, extra_dc=0, dodged=False)
    if state.hurt == INCAPACITATED:  # M18
        return state
    cause = replace(cause, rank=halved(cause.rank)) if swung.dodged else cause
    bonus = victim.terms(affliction.resisted_by, state)
    swing = {"critical": CRITICAL_DC * swung.critical, "Multiattack": swung.extra_dc}
    dc = dc_terms(cause.rank, modifier=modifier, of="Affliction") | swing
    purpose = (f"{affliction.resisted_by.capitalize()} against the Affliction",)
    check = ResistanceCheck(
        "affliction", victim.who, purpose, sum(bonus.values()), sum(dc.values()), victim.bands
    )

    def suffered(rolled: int | None) -> State:
        degrees = min(counted_degrees(victim.sheet.minion, rolled), len(affliction.conditions))
        after = _worsened(victim, affliction, cause, state, degrees)
        degree = after.affliction.degree if after.affliction else 0
        gained = affliction.conditions[degree - 1] if degree else ()
        emit(
            Afflicted(victim, None if rolled is None else check, bonus, dc, degrees, degree, gained)
        )
        return after

    return suffered(None) if swung.critical and victim.sheet.minion else Ask(check, suffered)


def _worsened(
    victim: Victim, affliction: Affliction, cause: Effect, state: State, degrees: int
) -> State:
    """A later result of the same attack replaces a lower one, or adds to it if cumulative."""
    sheet = victim.sheet
    earlier = next((each for each in sheet.effects if is_from_same_attack(each, cause)), cause)
    degree = min(degrees + earlier.degree * affliction.cumulative, len(affliction.conditions))
    if not degrees or degree < earlier.degree:
        return state
    cause = _at_degree(cause, affliction.conditions, degree, sheet)
    state = with_conditions(state, afflicted(sheet, cause).conditions)
    prone = state.prone or "prone" in affliction.conditions[degree - 1]
    return replace(state, affliction=cause, prone=prone)


def _at_degree(
    cause: Effect, degrees: Sequence[tuple[Condition, ...]], degree: int, sheet: Character
) -> Effect:
    """A third degree only passes with time. Prone is a posture, which outlasts its cause."""
    is_timed = degree == _THIRD_DEGREE and sheet.id is not None
    return replace(
        cause,
        degree=degree,
        conditions=tuple(name for name in degrees[degree - 1] if name != "prone"),
        until=Until(sheet.id or 0, "end", _THIRD_DEGREE_ROUNDS) if is_timed else None,
    )


def wake(state: State, emit: Emit) -> State:
    """M50: once all of a hit is over, unless it imposes the sleep itself."""
    imposes = state.affliction.conditions if state.affliction else ()
    others = tuple(name for name in state.others if name not in SLEEP or name in imposes)
    if others != state.others:
        emit(Woke())
    return replace(state, others=others)


class Woke(Event, frozen=True):
    pass


class _Shaking(Struct, frozen=True):
    sheet: Character
    over: bool = False


def to_shake_off(sheet: Character) -> list[Effect]:
    if "incapacitated" in sheet.conditions:
        return []
    return [each for each in of_cause(sheet, "affliction") if each.degree < _THIRD_DEGREE]


def shaking_off(victim: Victim, number: int, worsens: bool = True) -> Procedure[_Shaking]:
    """At the end of a turn: a check for each Affliction of the first or second degree."""
    stages = [
        partial(_overcome, victim, cause, roll_key("overcome", at), worsens)
        for at, cause in enumerate(to_shake_off(victim.sheet), number)
    ]
    return Procedure(
        _Shaking(victim.sheet), stages, lambda state: [Became(victim.who, state.sheet)]
    )


def _overcome(
    victim: Victim, cause: Effect, key: str, worsens: bool, state: _Shaking, emit: Emit
) -> Next[_Shaking]:
    name = Privy(printable(cause.name or "the Affliction"), "the Affliction", cause.by)
    defense, sheet = cause.overcome_by, state.sheet
    bonus = victim.terms(defense, state_of(sheet))
    purpose = f"{defense.capitalize()} to shake off ", name
    dc = EFFECT_DC + cause.rank
    check = PassCheck(key, victim.who, purpose, sum(bonus.values()), dc, victim.bands)
    progresses = worsens and cause.degree < len(cause.degrees)

    def then(passed: bool) -> _Shaking:
        if passed:
            emit(Did((victim.who, " shakes off ", name, ".")))
            return _Shaking(ended(sheet, cause.__eq__))
        if not progresses:
            emit(Did((victim.who, " fails to shake off ", name, ".")))
            return state
        names = cause.degrees[cause.degree]
        emit(Did((victim.who, " fails to shake off ", name, f", and is {listed(names)}.")))
        worse = afflicted(sheet, _at_degree(cause, cause.degrees, cause.degree + 1, sheet))
        return _Shaking(marked(worse, "prone") if "prone" in names else worse)

    results = "it ends", "it worsens" if progresses else "it lasts"
    return attempt("M52", worded(purpose), check, bonus, results, emit, then)
