"""M46-M48: a fall, the catch, and what is left to resist."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.events import Emit, Event, Fell, Spilled
from knockback._engine.people import Person, person
from knockback._engine.procedures import Stage
from knockback._engine.questions import Next
from knockback._engine.request import roll_key
from knockback._games.mm3.combat.checks import PassCheck, attempt, penalty_terms
from knockback._games.mm3.combat.damage import Damage, take_impact
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.combat.tumbling import tumble
from knockback._games.mm3.conditions import counts_as
from knockback._games.mm3.measures import rank_of_distance
from knockback._games.mm3.request import Character
from knockback._space.ground import DROP_FT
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


def fall_stages(
    victim: Victim,
    descents: Mapping[bool, Descent | None],
    catcher: Character | None,
    number: int = 1,
) -> Iterator[Stage[State]]:
    """For a state that `fell`. Its descent depends on whether it `moves`."""
    yield partial(_drop, victim, descents)
    if catcher and not counts_as(catcher.conditions, "stunned"):
        yield partial(_catch, victim, catcher)
    yield partial(_tumble_out, victim, roll_key("fall_tumble", number))
    yield partial(take_impact, victim, Damage("M48", roll_key("fall", number), ("the fall",), 0))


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
    bonus = {"Dexterity": catcher.dexterity} | penalty_terms(catcher.conditions)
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


def _tumble_out(victim: Victim, key: str, state: State, emit: Emit) -> Next[State]:
    """M48."""
    if not state.impact_rank:
        return state
    purpose = ("Acrobatics to break the fall",)
    return tumble(victim, key, purpose, state.impact_rank, state, emit, _left_with)


def _left_with(state: State, rank: int) -> State:
    return replace(state, impact_rank=rank, prone=state.prone or rank > 0)
