"""M28 and M29: tumbling into an obstacle, and resisting what is left."""

from functools import partial

from msgspec.structs import replace

from knockback._engine.questions import Ask, Next
from knockback._engine.request import roll_key
from knockback._games.mm3.checks import TumbleCheck
from knockback._games.mm3.damage import Blow, Victim, resist
from knockback._games.mm3.flight import Collision
from knockback._games.mm3.landing import footing_after
from knockback._games.mm3.state import INCAPACITATED, State

TUMBLE_DC = 5


class Impact:
    """The two stages of one collision. Odds merge states between them."""

    def __init__(self, victim: Victim, collision: Collision) -> None:
        self.victim = victim
        self.collision = collision
        label, acrobatics = collision.obstacle.label, victim.sheet.acrobatics
        self.key = roll_key("impact", collision.number)
        self.purpose = f"Toughness against {label}"
        self.check = None
        if acrobatics is not None:
            self.check = TumbleCheck(
                roll_key("tumble", collision.number),
                "target",
                f"Acrobatics to tumble into {label}",
                acrobatics,
                TUMBLE_DC,
                victim.bands,
                collision.rank,
            )

    def tumble(self, state: State) -> Next[State]:
        if self.check is None or state.hurt == INCAPACITATED:
            return self._left_with(state, self.collision.rank)
        return Ask(self.check, partial(self._left_with, state))

    def _left_with(self, state: State, rank: int) -> State:
        self.victim.story.tumbled(self.collision, self.check, rank)
        footing = footing_after(state, self.collision, rank)
        return replace(state, impact_rank=rank, footing=footing)

    def crash(self, state: State) -> Next[State]:
        if not state.impact_rank:
            return state
        blow = Blow(self.key, self.purpose, state.impact_rank)
        return resist(self.victim, blow, replace(state, impact_rank=0))
