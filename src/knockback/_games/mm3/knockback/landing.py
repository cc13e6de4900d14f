"""M32-M34 and M45: how a flight ends, unless it ends in a fall."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.combat.checks import PassCheck, acrobatics_terms
from knockback._games.mm3.combat.damage import hurt_by
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.state import Footing, State
from knockback._games.mm3.conditions import DAZED
from knockback._games.mm3.request import Options

Cause = Literal["down", "lost", "kept", "untrained", "check", "hover"]


class LandingCheck(Struct, frozen=True, gc=False):
    """`option` names the table's number that its DC is."""

    check: PassCheck
    bonus: Terms
    option: Literal["landing_dc", "hover_dc"]


class Landed(Event, frozen=True):
    cause: Cause
    after: State
    rolled: LandingCheck | None = None


def after_tumble(stops: bool, state: State, rank_left: int) -> State:
    """M33, cases 2 and 3: any hard impact floors; a flight stopped by a full tumble does not."""
    footing: Footing = "kept" if stops else "unsettled"
    if rank_left or state.footing == "lost":
        footing = "lost"
    return replace(state, impact_rank=rank_left, footing=state.footing if state.prone else footing)


def landing_check(victim: Victim, options: Options, state: State) -> LandingCheck | None:
    """M32, M34: None where the untrained may not try."""
    sheet = victim.sheet
    if sheet.acrobatics is None and not options.untrained_landing:
        return None
    bonus = acrobatics_terms(sheet, state.others)
    aim, dc = ("hover", options.hover_dc) if sheet.can_fly else ("land", options.landing_dc)
    purpose = (f"{next(iter(bonus))} to {aim}",)
    check = PassCheck("landing", victim.who, purpose, sum(bonus.values()), dc, victim.bands)
    return LandingCheck(check, bonus, "hover_dc" if sheet.can_fly else "landing_dc")


def land(victim: Victim, options: Options, state: State, emit: Emit) -> Next[State]:
    """M33, M50: the first case that applies decides."""
    if not state.moves or victim.sheet.as_prop:  # M64
        return state
    if state.prone or state.stunned:
        return _ends(victim, state, emit, "down", False)
    if state.footing != "unsettled":
        return _ends(victim, state, emit, state.footing, state.footing == "kept")
    if landing := landing_check(victim, options, state):
        return Ask(landing.check, partial(_ends, victim, state, emit, "check", rolled=landing))
    return _ends(victim, state, emit, "untrained", False)


def _ends(
    victim: Victim,
    state: State,
    emit: Emit,
    cause: Cause,
    upright: bool,
    rolled: LandingCheck | None = None,
) -> State:
    hovers = upright and victim.sheet.can_fly
    after = replace(state, prone=not upright, airborne=hovers, footing="unsettled")
    emit(Landed(cause, after, rolled))
    return after


def hover(victim: Victim, options: Options, state: State, emit: Emit) -> Next[State]:
    """M45: over a drop, a flyer may stay up, whatever has happened to it. Anyone else falls."""

    def tried(passed: bool) -> State:
        after = replace(state, fell=True)
        if passed:
            after = replace(state, prone=False, airborne=True, footing="unsettled")
            if state.knocked_down:
                after = hurt_by(after, DAZED)
        emit(Landed("hover", after, landing))
        return after

    may_try = victim.sheet.can_fly and not state.stunned
    landing = landing_check(victim, options, state) if may_try else None
    return Ask(landing.check, tried) if landing else replace(state, fell=True)
