"""M32-M34: how a flight ends."""

from typing import Literal

from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.people import Person
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.checks import PassCheck
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.request import Character, Request
from knockback._games.mm3.state import Footing, State

Cause = Literal["down", "lost", "kept", "untrained", "check"]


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


def acrobatics_of(sheet: Character) -> tuple[str, int]:
    """M34: what is rolled for Acrobatics, and its bonus."""
    return (
        ("Agility", sheet.agility) if sheet.acrobatics is None else ("Acrobatics", sheet.acrobatics)
    )


def landing_check(request: Request, who: Person) -> PassCheck | None:
    """M32, M34: None where the untrained may not try."""
    target, options = request.target, request.options
    if target.acrobatics is None and not options.untrained_landing:
        return None
    skill, bonus = acrobatics_of(target)
    aim, dc = ("hover", options.hover_dc) if target.can_fly else ("land", options.landing_dc)
    return PassCheck("landing", who, (f"{skill} to {aim}",), bonus, dc, options.degree_bands)


def land(can_fly: bool, check: PassCheck | None, state: State, emit: Emit) -> Next[State]:
    """M33: the first case that applies decides."""

    def ends(cause: Cause, upright: bool) -> State:
        after = replace(state, prone=not upright, airborne=upright and can_fly, footing="unsettled")
        emit(Landed(cause, after))
        return after

    if state.prone:
        return ends("down", upright=False)
    if state.footing != "unsettled":
        return ends(state.footing, upright=state.footing == "kept")
    if check:
        return Ask(check, lambda passed: ends("check", upright=passed))
    return ends("untrained", upright=False)
