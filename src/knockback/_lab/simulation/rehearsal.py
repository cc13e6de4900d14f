"""What happens between one attack of a fighter's and its next, for the choice of a trade.

The turns are played with the same tactics and the same actions as any others, but by these two
alone, on open ground, and with every attack left unrolled.
"""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from knockback._fight.board.distances import stride_ft
from knockback._fight.state import FightState, Turns
from knockback._lab.simulation.choose_attack import MOST_KEPT, Fighter, Judge, fighter
from knockback._lab.simulation.experiment import ROUND_LIMIT, Experiment
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Tactics
from knockback._lab.simulation.turn import SEEDS_A_TURN, TurnTaker
from knockback._space.grid import snapped

_ROUNDS_AHEAD = 20
_ROUNDS_WALKED = 4  # the start of a longer way back is only counted
_MOVES_A_TURN = 2
_SAMPLES = 6  # of a turn that has dice in it, such as springing up
_EXACT_WITHIN_FT, _COARSE_FT = 60, 15


class Standoff(Struct, frozen=True, gc=False, cache_hash=True):
    """Two fighters, of whom the `actor` is having its turn."""

    actor: Fighter
    foe: Fighter
    gap_ft: float


class Interval(Struct, frozen=True):
    """The foe's expected `attacks`, and the chance of each way that the next attack `begins`.

    What those chances leave over is that it comes too late, or never.
    """

    attacks: float
    rounds: float
    begins: dict[Standoff, float]


class Rehearsal:
    def __init__(self, experiment: Experiment, start: FightState, judge: Judge) -> None:
        self._experiment, self._judge = experiment, judge
        self._open = FightState(start.name, start.game, start.settings)
        self._routes = RouteFinder(self._open)
        kept = lru_cache(MOST_KEPT)
        self._interval, self._turn = kept(self._interval_after), kept(self._next_turn)
        self.stride_ft = kept(lambda who: stride_ft(start, judge.sheet(Fighter(who))))

    def after(self, actor: Fighter, foe: Fighter, gap_ft: float) -> Interval:
        """From an attack that has left the two so."""
        a_round_ft = _MOVES_A_TURN * (self.stride_ft(actor.who) + self.stride_ft(foe.who))
        rehearsed_ft = min(gap_ft, a_round_ft * _ROUNDS_WALKED)
        if (skipped := (gap_ft - rehearsed_ft) / (a_round_ft or 1)) > ROUND_LIMIT / 3:
            return Interval(0, skipped, {})
        interval = self._interval(self._standoff(actor, foe, rehearsed_ft))
        return replace(interval, rounds=interval.rounds + skipped)

    def _standoff(self, actor: Fighter, foe: Fighter, gap_ft: float) -> Standoff:
        step_ft = self._open.board.grid_ft if gap_ft < _EXACT_WITHIN_FT else _COARSE_FT
        return Standoff(actor, foe, round(max(0, gap_ft) / step_ft) * step_ft)

    def _interval_after(self, start: Standoff) -> Interval:
        who, attacks, rounds = start.actor.who, 0.0, 0.0
        chances, begins = {start: 1.0}, defaultdict[Standoff, float](float)
        for _ in range(2 * _ROUNDS_AHEAD):
            later = defaultdict[Standoff, float](float)
            for now, chance in chances.items():
                for strikes, then in (turns := self._turn(now)):
                    share, is_ours = chance / len(turns), then.actor.who == who
                    rounds += share * is_ours
                    attacks += share * (strikes and not is_ours)
                    (begins if strikes and is_ours else later)[then] += share
            if not (chances := later):
                break
        return Interval(attacks, rounds, begins)

    def _next_turn(self, now: Standoff) -> list[tuple[bool, Standoff]]:
        """Equally likely ways for the foe's turn to go, each with whether it has an attack."""
        fight, turns = self._staged(now), []
        for sample in range(_SAMPLES):
            taker = TurnTaker(fight, now.foe.who, sample * SEEDS_A_TURN, None)
            taker.end_turn()
            intent = Tactics(taker, self._experiment, self._judge, self._routes).approach()
            one, other = (taker.fight.combatants[each.who] for each in (now.foe, now.actor))
            assert one.at and other.at
            gap_ft = abs(one.at[0] - other.at[0]) - (one.size_ft + other.size_ft) / 2
            turns.append(
                (
                    bool(intent and intent.can_hurt),
                    self._standoff(fighter(one), fighter(other), gap_ft),
                )
            )
            if not taker.dice:
                break
        return turns

    def _staged(self, now: Standoff) -> FightState:
        one, other = map(self._judge.sheet, (now.actor, now.foe))
        first, second, grid_ft = now.actor.who, now.foe.who, self._open.board.grid_ft
        x, y = here = snapped((0, 0), one.size_ft, grid_ft)
        there = x + now.gap_ft + (one.size_ft + other.size_ft) / 2, y
        return replace(
            self._open,
            combatants={
                first: replace(one, at=here, group=None),
                second: replace(other, at=snapped(there, other.size_ft, grid_ft), group=None),
            },
            turns=Turns(1, (first, second), current=first, up=(first,), acted=(first,)),
        )
