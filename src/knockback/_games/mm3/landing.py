"""M32-M34 and M45: how a flight ends, unless it ends in a fall."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.checks import PassCheck, acrobatics_terms
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.request import Options
from knockback._games.mm3.state import DAZED, Footing, State
from knockback._games.mm3.victims import Victim

Cause = Literal["down", "lost", "kept", "untrained", "check", "hover"]


class Landed(Event, frozen=True):
    cause: Cause
    after: State


def footing_after(state: State, collision: Collision, rank_left: int) -> Footing:
    """M33, cases 2 and 3: any hard impact floors; a flight stopped by a full tumble does not."""
    if state.prone:
        return state.footing
    if rank_left or state.footing == "lost":
        return "lost"
    return "kept" if collision.rank and not collision.broke else "unsettled"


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
    airborne = upright and victim.sheet.can_fly
    after = replace(state, prone=not upright, airborne=airborne, footing="unsettled")
    emit(Landed(cause, after))
    return after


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
