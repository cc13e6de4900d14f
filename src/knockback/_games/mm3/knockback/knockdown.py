"""M19, M20 and M49: what the house rule makes of the Toughness check."""

from math import inf

from msgspec.structs import replace

from knockback._engine.events import Chose, Emit
from knockback._engine.people import Person
from knockback._engine.questions import Ask, Choice, Next, Pick
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.conditions import INCAPACITATED
from knockback._games.mm3.request import Character, Request

_KNOCKDOWN_DEGREES = 2
_OPTIONS = (
    Pick("always", "Knock down", "Knock down instead!"),
    Pick("never", "Leave dazed", "Dazed instead"),
)
_MOVES_AT = {"damage": 1, "dazed": 2}


def is_offered(target: Character, degrees: int) -> bool:
    """M19: at exactly two degrees. M64: a prop is never prone."""
    return degrees == _KNOCKDOWN_DEGREES and not target.as_prop


def moves_regardless(request: Request, state: State) -> bool:
    """M49: whether the hit need do nothing more than land."""
    needs = "hit" if request.choices.hurl else request.options.knockback_on
    return needs == "hit" or (needs in _MOVES_AT and state.hurt == INCAPACITATED)


def after_the_check(
    request: Request,
    attacker: Person,
    target: Person,
    degrees: int,
    before: State,
    after: State,
    emit: Emit,
) -> Next[State]:
    if not after.moves and degrees >= _MOVES_AT.get(request.options.knockback_on, inf):  # M49
        after = replace(after, moves=True)
    if not is_offered(request.target, degrees):
        return after
    purpose = "may knock ", target, " prone instead of dazing them"
    choice = Choice("knockdown", attacker, purpose, _OPTIONS)

    def chosen(value: str) -> State:
        """M20: prone instead of dazed. The bruise stays, and so does an earlier dazed."""
        emit(Chose(choice, value))
        if value == "never":
            return after
        return replace(after, wound=before.wound, hurt=before.hurt, prone=True, knocked_down=True)

    preset = request.choices.knockdown
    return Ask(choice, chosen) if preset == "ask" else chosen(preset)
