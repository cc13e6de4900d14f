"""M28 and M50: the check that softens one impact, or a fall."""

from collections.abc import Callable

from knockback._engine.events import Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.people import Phrase
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.combat.checks import TumbleCheck, acrobatics_terms
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.state import State

_TUMBLE_DC = 5


class Tumbled(Event, frozen=True):
    """With no `check`, nothing is taken off."""

    key: str
    check: TumbleCheck | None
    bonus: Terms | None
    rank_left: int


def tumble(
    victim: Victim,
    key: str,
    purpose: Phrase,
    rank: int,
    state: State,
    emit: Emit,
    then: Callable[[State, int], State],
) -> Next[State]:
    """`then` gets the rank that is left."""
    if victim.sheet.acrobatics is None or state.stunned:
        emit(Tumbled(key, None, None, rank))
        return then(state, rank)
    bonus = acrobatics_terms(victim.sheet, state.others)
    check = TumbleCheck(
        key, victim.who, purpose, sum(bonus.values()), _TUMBLE_DC, victim.bands, rank
    )

    def tumbled(left: int) -> State:
        emit(Tumbled(key, check, bonus, left))
        return then(state, left)

    return Ask(check, tumbled)
