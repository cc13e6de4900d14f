"""M28, M29 and M31: tumbling into an obstacle, and resisting what is left."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from knockback._engine.events import Emit, Event, Spilled
from knockback._engine.narration import Terms
from knockback._engine.people import Person, Phrase
from knockback._engine.procedures import Stage
from knockback._engine.questions import Ask, Next
from knockback._engine.request import roll_key
from knockback._games.mm3.combat.checks import TumbleCheck, acrobatics_terms
from knockback._games.mm3.combat.damage import Damage, resist
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.knockback.flight import Collision
from knockback._games.mm3.knockback.landing import after_tumble

_TUMBLE_DC = 5


class Tumbled(Event, frozen=True):
    """With no `check`, nothing is taken off."""

    key: str
    check: TumbleCheck | None
    bonus: Terms | None
    rank_left: int


class Passed(Event, frozen=True):
    """The impact is over, and something becomes of the obstacle."""

    collision: Collision


class Tumble:
    """M28, M50: the check that softens one impact, or a fall."""

    def __init__(self, victim: Victim, key: str, purpose: Phrase) -> None:
        self._victim, self._key, self._purpose = victim, key, purpose
        self._checks: dict[tuple[int, int], tuple[TumbleCheck, Terms]] = {}

    def ask(
        self, rank: int, state: State, emit: Emit, then: Callable[[State, int], State]
    ) -> Next[State]:
        victim = self._victim
        if victim.sheet.acrobatics is None or state.stunned:
            emit(Tumbled(self._key, None, None, rank))
            return then(state, rank)
        if (case := (rank, state.others.penalty)) not in self._checks:
            bonus = acrobatics_terms(victim.sheet, state.others)
            check = TumbleCheck(
                self._key,
                victim.who,
                self._purpose,
                sum(bonus.values()),
                _TUMBLE_DC,
                victim.bands,
                rank,
            )
            self._checks[case] = check, bonus
        check, bonus = self._checks[case]

        def tumbled(left: int) -> State:
            emit(Tumbled(check.key, check, bonus, left))
            return then(state, left)

        return Ask(check, tumbled)


def impact_stages(victim: Victim, collision: Collision) -> Iterator[Stage[State]]:
    """Odds merge states between them."""
    label, number = collision.obstacle.label, collision.number
    tumble = Tumble(victim, roll_key("tumble", number), ("Acrobatics to tumble into ", label))
    left_with = partial(after_tumble, not collision.broke)

    def strike(state: State, emit: Emit) -> "Next[State]":
        if not state.moves:
            return state
        emit(collision)
        # M27: a harmless impact needs no roll.
        return tumble.ask(collision.rank, state, emit, left_with) if collision.rank else state

    yield strike
    if collision.rank:
        yield partial(crash, victim, Damage("M29", roll_key("impact", number), (label,), 0))
    if collision.broke or collision.bystander_rank:
        yield partial(_pass, collision)


def crash(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    """M29."""
    if not state.impact_rank:
        return state
    return resist(
        victim, replace(damage, rank=state.impact_rank), replace(state, impact_rank=0), emit
    )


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
