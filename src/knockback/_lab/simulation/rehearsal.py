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
from knockback._lab.simulation.choose_attack import Fighter, Judge, fighter
from knockback._lab.simulation.experiment import ROUND_LIMIT, Experiment
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Playbook, Tactics
from knockback._lab.simulation.turn import SEEDS_A_TURN, TurnTaker
from knockback._memo import MOST_KEPT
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


class _Turn(Struct, frozen=True, gc=False):
    """How one fighter's turn leaves it, and whether it has had an attack."""

    mover: Fighter
    gap_ft: float
    strikes: bool


class Rehearsal:
    def __init__(self, experiment: Experiment, start: FightState, judge: Judge) -> None:
        self._judge = judge
        self._open = FightState(start.name, start.game, start.settings)
        self._book = Playbook(experiment, judge, RouteFinder(self._open))
        kept = lru_cache(MOST_KEPT)
        self._turns, self._stand_in = kept(self._turns_of), kept(self._first_like)
        self.stride_ft = kept(lambda who: stride_ft(start, judge.sheet(Fighter(who))))

    def rounded(self, gap_ft: float) -> float:
        step_ft = self._open.board.grid_ft if gap_ft < _EXACT_WITHIN_FT else _COARSE_FT
        return round(max(0, gap_ft) / step_ft) * step_ft

    def after(self, start: Standoff) -> Interval:
        """From an attack that has left the two so."""
        actor, foe = start.actor, start.foe
        a_round_ft = _MOVES_A_TURN * (self.stride_ft(actor.who) + self.stride_ft(foe.who))
        rehearsed_ft = min(start.gap_ft, a_round_ft * _ROUNDS_WALKED)
        attacks, rounds = 0.0, (start.gap_ft - rehearsed_ft) / (a_round_ft or 1)
        if rounds > ROUND_LIMIT / 3:
            return Interval(0, rounds, {})
        chances = {Standoff(actor, foe, self.rounded(rehearsed_ft)): 1.0}
        begins = defaultdict[Standoff, float](float)
        for _ in range(2 * _ROUNDS_AHEAD):
            later = defaultdict[Standoff, float](float)
            for now, chance in chances.items():
                other, is_ours = self._stand_in(now.foe.who, now.actor), now.foe.who == actor.who
                for turn in (turns := self._turns(now.foe, other, now.gap_ft)):
                    share, then = chance / len(turns), Standoff(turn.mover, now.actor, turn.gap_ft)
                    rounds += share * is_ours
                    attacks += share * (turn.strikes and not is_ours)
                    (begins if turn.strikes and is_ours else later)[then] += share
            if not (chances := later):
                break
        return Interval(attacks, rounds, begins)

    def _first_like(self, who: int, foe: Fighter) -> Fighter:
        """A fighter goes for any foe in the same way, given its size and what will hurt it."""
        judge, side_of = self._judge, self._book.side_of

        def as_a_target(each: Fighter) -> object:
            sheet = judge.sheet(each)
            return sheet.size_ft, judge.attacks_on(who, each) or judge.last_resorts(who, sheet)

        side = (replace(foe.unhurt, who=key) for key in side_of if side_of[key] == side_of[foe.who])
        return next(each for each in side if as_a_target(each) == as_a_target(foe.unhurt))

    def _turns_of(self, mover: Fighter, other: Fighter, gap_ft: float) -> list[_Turn]:
        """Equally likely ways for it to go."""
        fight, turns = self._staged(other, mover, gap_ft), []
        for sample in range(_SAMPLES):
            taker = TurnTaker(fight, mover.who, sample * SEEDS_A_TURN, None)
            taker.end_turn()
            intent = Tactics(taker, frozenset(fight.combatants), self._book).approach()
            taker.end_turn()
            one, two = (taker.fight.combatants[each.who] for each in (mover, other))
            assert one.at and two.at
            gap_ft = abs(one.at[0] - two.at[0]) - (one.size_ft + two.size_ft) / 2
            turns.append(
                _Turn(fighter(one), self.rounded(gap_ft), bool(intent and intent.can_hurt))
            )
            if not taker.dice:
                break
        return turns

    def _staged(self, first: Fighter, second: Fighter, gap_ft: float) -> FightState:
        """At the end of the first one's turn."""
        one, other = map(self._judge.sheet, (first, second))
        up, grid_ft = (first.who,), self._open.board.grid_ft
        x, y = here = snapped((0, 0), one.size_ft, grid_ft)
        there = snapped((x + gap_ft + (one.size_ft + other.size_ft) / 2, y), other.size_ft, grid_ft)
        return replace(
            self._open,
            combatants={
                first.who: replace(one, at=here, group=None),
                second.who: replace(other, at=there, group=None),
            },
            turns=Turns(1, (first.who, second.who), current=first.who, up=up, acted=up),
        )
