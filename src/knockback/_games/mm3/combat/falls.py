"""M43 and M46-M48: a fall, the catch, and what is left to resist."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Course, Spot
from knockback._engine.events import Emit, Event, Fell, Spilled
from knockback._engine.people import Person, person
from knockback._engine.procedures import Stage
from knockback._engine.questions import Next
from knockback._engine.request import roll_key
from knockback._games.mm3.combat.checks import PassCheck, attempt, penalty_terms
from knockback._games.mm3.combat.damage import Damage
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.conditions import in_force
from knockback._games.mm3.knockback.distance import Plan
from knockback._games.mm3.knockback.flight import Route
from knockback._games.mm3.knockback.impacts import Tumble, crash
from knockback._games.mm3.measures import rank_of_distance
from knockback._games.mm3.request import Character, Options
from knockback._space.ground import DROP_FT, hardness_of
from knockback._space.things import Terrain

_HARDEST_FALL = 16
_WATER_MODIFIER = -4
_CATCH_DC = 5


class Descent(Struct, frozen=True):
    """The fall that awaits whoever is upset over a drop. Its rank is never below `least_rank`."""

    height_ft: float
    onto: Terrain
    cap: int = _HARDEST_FALL
    least_rank: int = 0
    may_hover: bool = True

    @property
    def modifier(self) -> int:
        usual = _WATER_MODIFIER if self.onto.kind == "water" else 0
        return usual if self.onto.fall_modifier is None else self.onto.fall_modifier

    def rank(self, is_safe: bool) -> int:
        """M46."""
        rank = max(0, min(rank_of_height(self.height_ft), self.cap) + self.modifier)
        return max(self.least_rank, 0 if is_safe else rank)


class Dropped(Fell, frozen=True):
    descent: Descent
    is_safe: bool
    rank: int


class Caught(Event, frozen=True):
    catcher: Person
    rank_left: int


def rank_of_height(height_ft: float) -> int:
    return min(_HARDEST_FALL, 4 + 2 * rank_of_distance(height_ft)) if height_ft > DROP_FT else 0


def descent_from(spot: Spot) -> Descent | None:
    return Descent(spot.altitude_ft, spot.terrain) if spot.over_a_drop else None


def end_of(course: Course, route: Route) -> Spot:
    """M43: whatever stops a throw downward counts as the ground."""
    spot = course.spot(route.travelled_ft)
    is_stopped = route.collisions and not route.collisions[-1].broke
    return replace(spot, altitude_ft=0) if course.direction == "down" and is_stopped else spot


def descent_after(plan: Plan, course: Course, route: Route, options: Options) -> Descent | None:
    """M43, M46: for a target that the hit has moved."""
    start, end = course.start, end_of(course, route)
    if plan.effect != "flight" or course.direction == "away":
        return descent_from(end)
    if course.direction == "up":
        cap = max(plan.difference or 0, rank_of_height(start.altitude_ft))
        descent = descent_from(end)
        return replace(descent, cap=cap) if descent and not options.full_uppercut_falls else descent
    if not start.over_a_drop or (route.collisions and not route.collisions[-1].broke):
        return None
    if end.altitude_ft:
        return descent_from(start)
    impact = max(0, min(route.difference, hardness_of(start.terrain)))  # M26
    return Descent(start.altitude_ft, start.terrain, least_rank=impact, may_hover=False)


def fall_stages(
    victim: Victim,
    descents: Mapping[bool, Descent | None],
    catcher: Character | None,
    number: int = 1,
) -> Iterator[Stage[State]]:
    """For a state that `fell`. Its descent depends on whether it `moves`."""
    yield partial(_drop, victim, descents)
    if catcher and not in_force(catcher.conditions).stunned:
        yield partial(_catch, victim, catcher)
    yield partial(
        _tumble_out,
        Tumble(victim, roll_key("fall_tumble", number), ("Acrobatics to break the fall",)),
    )
    yield partial(crash, victim, Damage("M48", roll_key("fall", number), ("the fall",), 0))


def _drop(
    victim: Victim, descents: Mapping[bool, Descent | None], state: State, emit: Emit
) -> State:
    if not (state.fell and (descent := descents[state.moves])):
        return state
    is_safe = victim.sheet.safe_fall and not state.stunned
    rank = descent.rank(is_safe)
    emit(Dropped(victim.who, descent.height_ft, descent.onto, descent, is_safe, rank))
    prone = state.prone or state.stunned or state.footing == "lost"  # M48
    return replace(state, impact_rank=rank, prone=prone, airborne=False, footing="unsettled")


def _catch(victim: Victim, catcher: Character, state: State, emit: Emit) -> Next[State]:
    """M47."""
    if not state.impact_rank:
        return state
    who = person("gm", catcher.name or "the catcher", catcher.id)
    bonus = {"Dexterity": catcher.dexterity} | penalty_terms(in_force(catcher.conditions))
    purpose = "Dexterity to catch ", victim.who
    check = PassCheck("catch", who, purpose, sum(bonus.values()), _CATCH_DC, victim.bands)

    def then(passed: bool) -> State:
        if not passed:
            return state
        left = max(0, state.impact_rank - max(0, catcher.strength))
        emit(Caught(who, left))
        if left:
            emit(Spilled(who, "catcher", left))
        return replace(state, impact_rank=left)

    return attempt("M47", f"{who} catches", check, bonus, ("caught", "missed"), emit, then)


def _tumble_out(tumble: Tumble, state: State, emit: Emit) -> Next[State]:
    """M48."""
    return tumble.ask(state.impact_rank, state, emit, _left_with) if state.impact_rank else state


def _left_with(state: State, rank: int) -> State:
    return replace(state, impact_rank=rank, prone=state.prone or rank > 0)
