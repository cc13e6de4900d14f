"""M28, M29 and M31: tumbling into an obstacle, and resisting what is left."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from knockback._engine.events import Emit, Event, Spilled
from knockback._engine.people import Person
from knockback._engine.procedures import Stage
from knockback._engine.questions import Ask, Next
from knockback._engine.request import roll_key
from knockback._games.mm3.checks import TumbleCheck
from knockback._games.mm3.damage import Damage, Victim, resist
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.landing import footing_after
from knockback._games.mm3.state import INCAPACITATED, State

_TUMBLE_DC = 5


class Tumbled(Event, frozen=True):
    """With no `check`, nothing is taken off."""

    number: int
    check: TumbleCheck | None
    rank_left: int


class Passed(Event, frozen=True):
    """The impact is over, and something becomes of the obstacle."""

    collision: Collision


def impact_stages(victim: Victim, collision: Collision) -> Iterator[Stage[State]]:
    """Odds merge states between them."""
    label, acrobatics, number = collision.obstacle.label, victim.sheet.acrobatics, collision.number
    check = None
    if acrobatics is not None:
        purpose = "Acrobatics to tumble into ", label
        key = roll_key("tumble", number)
        check = TumbleCheck(
            key, victim.who, purpose, acrobatics, _TUMBLE_DC, victim.bands, collision.rank
        )
    yield partial(_tumble, collision, check)
    if collision.rank:
        yield partial(_crash, victim, Damage("M29", roll_key("impact", number), (label,), 0))
    if collision.broke or collision.bystander_rank:
        yield partial(_pass, collision)


def _tumble(
    collision: Collision, check: TumbleCheck | None, state: State, emit: Emit
) -> Next[State]:
    emit(collision)
    if not collision.rank:  # M27: a harmless impact needs no roll
        return state
    if check is None or state.hurt == INCAPACITATED:
        return _left_with(collision, None, state, emit, collision.rank)
    return Ask(check, partial(_left_with, collision, check, state, emit))


def _left_with(
    collision: Collision, check: TumbleCheck | None, state: State, emit: Emit, rank: int
) -> State:
    emit(Tumbled(collision.number, check, rank))
    return replace(state, impact_rank=rank, footing=footing_after(state, collision, rank))


def _crash(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    if not state.impact_rank:
        return state
    return resist(
        victim, replace(damage, rank=state.impact_rank), replace(state, impact_rank=0), emit
    )


def _pass(collision: Collision, state: State, emit: Emit) -> State:
    emit(Passed(collision))
    if collision.bystander_rank and isinstance(bystander := collision.obstacle.label, Person):
        emit(Spilled(bystander, roll_key("bystander", collision.number), collision.bystander_rank))
    return state
