"""M32-M34 and M45: how a flight ends, unless it ends in a fall."""

from functools import lru_cache, partial
from typing import Literal

from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.combat.checks import PassCheck, acrobatics_terms
from knockback._games.mm3.combat.state import DAZED, STATES_KEPT, Footing, State
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.request import Options

Cause = Literal["down", "lost", "kept", "untrained", "check", "hover"]


class Landed(Event, frozen=True):
    cause: Cause
    after: State


@lru_cache(maxsize=STATES_KEPT)
def after_tumble(stops: bool, state: State, rank_left: int) -> State:
    """M33, cases 2 and 3: any hard impact floors; a flight stopped by a full tumble does not."""
    footing: Footing = "kept" if stops else "unsettled"
    if rank_left or state.footing == "lost":
        footing = "lost"
    return replace(state, impact_rank=rank_left, footing=state.footing if state.prone else footing)


def landing_check(victim: Victim, options: Options, state: State) -> PassCheck | None:
    """M32, M34: None where the untrained may not try."""
    sheet = victim.sheet
    if sheet.acrobatics is None and not options.untrained_landing:
        return None
    bonus = acrobatics_terms(sheet, state.others)
    aim, dc = ("hover", options.hover_dc) if sheet.can_fly else ("land", options.landing_dc)
    purpose = (f"{next(iter(bonus))} to {aim}",)
    return PassCheck("landing", victim.who, purpose, sum(bonus.values()), dc, victim.bands)


def land(victim: Victim, options: Options, state: State, emit: Emit) -> Next[State]:
    """M33, M50: the first case that applies decides."""
    if not state.moves:
        return state
    if state.prone or state.others.stunned:
        return _ends(victim, state, emit, "down", False)
    if state.footing != "unsettled":
        return _ends(victim, state, emit, state.footing, state.footing == "kept")
    if check := landing_check(victim, options, state):
        return Ask(check, partial(_ends, victim, state, emit, "check"))
    return _ends(victim, state, emit, "untrained", False)


def _ends(victim: Victim, state: State, emit: Emit, cause: Cause, upright: bool) -> State:
    after = _come_to_rest(state, upright, victim.sheet.can_fly)
    emit(Landed(cause, after))
    return after


@lru_cache(maxsize=STATES_KEPT)
def _come_to_rest(state: State, upright: bool, can_fly: bool) -> State:
    return replace(state, prone=not upright, airborne=upright and can_fly, footing="unsettled")


def hover(victim: Victim, options: Options, state: State, emit: Emit) -> Next[State]:
    """M45: over a drop, a flyer may stay up, whatever has happened to it. Anyone else falls."""

    def tried(passed: bool) -> State:
        after = replace(state, fell=True)
        if passed:
            after = replace(state, prone=False, airborne=True, footing="unsettled")
            if state.knocked_down and state.hurt <= DAZED:
                after = replace(after, hurt=DAZED, dazed_afresh=True)
        emit(Landed("hover", after))
        return after

    check = (
        landing_check(victim, options, state)
        if victim.sheet.can_fly and not state.stunned
        else None
    )
    return Ask(check, tried) if check else replace(state, fell=True)
