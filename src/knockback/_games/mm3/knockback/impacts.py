"""M26-M29, M31 and M65: tumbling into an obstacle, and resisting what is left."""

from collections.abc import Iterator
from functools import partial

from knockback._engine.events import Emit, Event, Spilled
from knockback._engine.people import Person
from knockback._engine.procedures import Stage
from knockback._engine.questions import Next
from knockback._engine.request import roll_key
from knockback._games.mm3.combat.damage import Damage, take_impact
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.combat.tumbling import tumble
from knockback._games.mm3.knockback.flight import Collision
from knockback._games.mm3.knockback.landing import after_tumble


class Passed(Event, frozen=True):
    """The impact is over, and something becomes of the obstacle."""

    collision: Collision


def impact_stages(victim: Victim, collision: Collision) -> Iterator[Stage[State]]:
    """Odds merge states between them."""
    label, number = collision.obstacle.label, collision.number
    key, purpose = roll_key("tumble", number), ("Acrobatics to tumble into ", label)
    left_with = partial(after_tumble, not collision.broke)

    def strike(state: State, emit: Emit) -> "Next[State]":
        if not state.moves:
            return state
        emit(collision)
        if not collision.rank:  # M27: a harmless impact needs no roll
            return state
        return tumble(victim, key, purpose, collision.rank, state, emit, left_with)

    yield strike
    if collision.rank:
        yield partial(take_impact, victim, Damage("M29", roll_key("impact", number), (label,), 0))
    if collision.broke or collision.bystander_rank:
        yield partial(_pass, collision)


def _pass(collision: Collision, state: State, emit: Emit) -> State:
    if state.moves:
        emit(Passed(collision))
        if collision.bystander_rank and isinstance(bystander := collision.obstacle.label, Person):
            emit(
                Spilled(
                    bystander, roll_key("bystander", collision.number), collision.bystander_rank
                )
            )
    return state
