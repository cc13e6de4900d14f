"""M52: resisting an Affliction, and shaking it off."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Did, Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.procedures import Procedure, Stage
from knockback._engine.questions import Ask, Next
from knockback._engine.request import roll_key
from knockback._games.mm3.attack_parts import Affliction
from knockback._games.mm3.combat.areas import halved
from knockback._games.mm3.combat.checks import PassCheck, ResistanceCheck, attempt
from knockback._games.mm3.combat.damage import counted_degrees
from knockback._games.mm3.combat.lingering import ended, imposed, owned
from knockback._games.mm3.combat.state import (
    INCAPACITATED,
    State,
    conditions_after,
    is_from_same_attack,
    state_of,
    with_conditions,
    without_conditions,
)
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.conditions import Condition
from knockback._games.mm3.knockback.distance import CRITICAL_DC, EFFECT_DC, Plan, dc_terms
from knockback._games.mm3.request import Lingering, Request
from knockback._text.names import printable

_SHAKEN_OFF_UP_TO = 2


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
    request: Request, affliction: Affliction, plan: Plan, victim: Victim
) -> Stage[State]:
    """Modifiers go to the Damage if there is any, and otherwise here."""
    alone, resisted_by = not request.attack.deals_damage, affliction.resisted_by
    cause = Lingering(
        kind="affliction",
        other=request.attacker.id,
        name=request.attack.name,
        conditions=(),
        rank=plan.damage_rank if alone else affliction.rank,
        overcome_by=affliction.overcome_by
        or ("fortitude" if resisted_by == "dodge" else resisted_by),
    )
    return partial(_afflict, victim, affliction, cause, request.choices.dc_modifier * alone)


def _afflict(
    victim: Victim,
    affliction: Affliction,
    cause: Lingering,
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
    victim: Victim, affliction: Affliction, cause: Lingering, state: State, degrees: int
) -> State:
    """A later result of the same attack replaces a lower one, or adds to it if cumulative."""
    causes = victim.sheet.lingering
    earlier = next((each for each in causes if is_from_same_attack(each, cause)), cause)
    degree = min(degrees + earlier.degree * affliction.cumulative, len(affliction.conditions))
    if degree <= earlier.degree:
        return state
    others = [each for each in causes if each is not earlier]
    state = without_conditions(state, owned([earlier]) - owned(others))
    names = affliction.conditions[degree - 1]
    cause = replace(
        cause, degree=degree, conditions=imposed(names, conditions_after(state), others)
    )
    return replace(with_conditions(state, names), affliction=cause)


class _Shaking(Struct, frozen=True):
    ended: tuple[Lingering, ...] = ()
    over: bool = False


def shaking_off(victim: Victim) -> Procedure[_Shaking] | None:
    """At the end of a turn: a check for each Affliction of the first or second degree."""
    sheet = victim.sheet
    afflictions = (each for each in sheet.lingering if each.kind == "affliction")
    stages = [
        partial(_overcome, victim, cause, number)
        for number, cause in enumerate(afflictions, 1)
        if cause.degree <= _SHAKEN_OFF_UP_TO and "incapacitated" not in sheet.conditions
    ]

    def conclude(state: _Shaking) -> Iterator[Event]:
        yield Became(victim.who, ended(sheet, state.ended.__contains__))

    return Procedure(_Shaking(), stages, conclude) if stages else None


def _overcome(
    victim: Victim, cause: Lingering, number: int, state: _Shaking, emit: Emit
) -> Next[_Shaking]:
    name, defense = printable(cause.name or "the Affliction"), cause.overcome_by
    bonus = victim.terms(defense, state_of(victim.sheet))
    purpose = (f"{defense.capitalize()} to shake off {name}",)
    check = PassCheck(
        roll_key("overcome", number),
        victim.who,
        purpose,
        sum(bonus.values()),
        EFFECT_DC + cause.rank,
        victim.bands,
    )

    def then(passed: bool) -> _Shaking:
        emit(Did((victim.who, f" {'shakes' if passed else 'fails to shake'} off {name}.")))
        return _Shaking((*state.ended, cause)) if passed else state

    return attempt("M52", purpose[0], check, bonus, ("it ends", "it lasts"), emit, then)
