"""The `best` trade: the one after which the foe is expected to attack least before it is out.

That is worked out over the whole rest of a duel between the two, in which every later trade is the
best one too. Exact odds give each hit, and a rehearsal the turns between.
"""

from collections import defaultdict
from functools import lru_cache, partial

from msgspec.structs import replace

from knockback._engine.request import Effect, Sheet
from knockback._fight.state import FightState
from knockback._lab.simulation.behind import OPEN_GROUND, Behind
from knockback._lab.simulation.choose_attack import (
    AttackIndex,
    Fighter,
    Flight,
    Judge,
    Prospect,
    fighter,
)
from knockback._lab.simulation.experiment import ROUND_LIMIT, Experiment
from knockback._lab.simulation.least_cost import Option, cost_of, solve
from knockback._lab.simulation.rehearsal import Rehearsal, Standoff
from knockback._memo import MOST_KEPT

# Costs are in attacks of the foe's. benchmarks/tactics.py checks these.
_A_ROUND = 0.05  # a fight has to end
_A_DRAW = ROUND_LIMIT
_GAP_STEPS = 12  # each is half of the foe's move; a greater gap counts as no more
_AS_GOOD = 1.001

_Position = tuple[Standoff, int]
"""With the foe's wear, which changes the hits and not the turns between them."""


class TradeChooser:
    def __init__(self, experiment: Experiment, start: FightState, judge: Judge) -> None:
        self._start, self._judge = start, judge
        self._rehearsal = Rehearsal(experiment, start, judge)
        self._costs = defaultdict[AttackIndex, dict[_Position, float]](dict)
        kept = lru_cache(MOST_KEPT)
        self._best = kept(self._cheapest)
        self._sequel, self._lasting = kept(self._sequel_of), kept(self._in_the_long_run)

    def best(
        self, actor: Sheet, index: AttackIndex, foe: Sheet, gap_ft: float, behind: Behind
    ) -> int:
        one, other = self._lasting(fighter(actor)), self._lasting(fighter(foe))
        now = Standoff(one, other, self._in_steps(gap_ft, other))
        return self._best((now, self._start.rules.wear(foe)), index, behind)

    def _cheapest(self, position: _Position, index: AttackIndex, behind: Behind) -> int:
        """Of equals, the first."""
        options, costs = self._options(position, index, behind), self._costs[index]
        if len(costs) > MOST_KEPT:
            costs.clear()
        for _, chances in options.values():
            for later in chances:
                if later not in costs:
                    solve(later, partial(self._in_the_open, index), costs)
        worths = {way: cost_of(option, costs) for way, option in options.items()}
        least = min(worths.values(), default=0) * _AS_GOOD
        return next((way for way, cost in worths.items() if cost <= least), 0)

    def _in_the_open(self, index: AttackIndex, position: _Position) -> list[Option[_Position]]:
        return [*self._options(position, index, OPEN_GROUND).values()] or [(_A_DRAW, {})]

    def _options(
        self, position: _Position, index: AttackIndex, behind: Behind
    ) -> dict[int, Option[_Position]]:
        """By way, and only those that can hurt, whatever time the others might gain."""
        (now, wear), judge, options = position, self._judge, {}
        who, foe = now.actor.who, replace(now.foe, wear=wear)
        for way, flight in enumerate(judge.flights(who, index, foe.unhurt, behind)):
            if (prospect := judge.prospect(who, index, foe, way, flight)).harm:
                options[way] = self._option(now, flight, prospect)
        return options

    def _option(self, now: Standoff, flight: Flight, prospect: Prospect) -> Option[_Position]:
        chances: dict[_Position, float] = defaultdict(float)
        cost, rounded = 0.0, self._rehearsal.rounded
        for left, chance in prospect.survivals.items():
            gap_ft = now.gap_ft + flight.travelled_ft * left.moved + flight.climb_ft * left.fell
            meanwhile, begins = self._sequel(now.actor, left.foe, rounded(gap_ft))
            cost += chance * meanwhile
            for later, share in begins.items():
                chances[later, left.wear] += chance * share
        return cost, chances

    def _sequel_of(self, actor: Fighter, foe: Fighter, gap_ft: float) -> Option[Standoff]:
        interval = self._rehearsal.after(Standoff(actor, foe, gap_ft))
        chances = defaultdict[Standoff, float](float)
        for then, chance in interval.begins.items():
            gap_ft = self._in_steps(then.gap_ft, foe)
            chances[Standoff(self._lasting(then.actor), self._lasting(then.foe), gap_ft)] += chance
        unmet = max(0, 1 - sum(chances.values()))
        return interval.attacks + _A_ROUND * interval.rounds + _A_DRAW * unmet, chances

    def _in_steps(self, gap_ft: float, foe: Fighter) -> float:
        step_ft = max(self._rehearsal.stride_ft(foe.who) / 2, self._start.board.grid_ft)
        return min(round(gap_ft / step_ft), _GAP_STEPS) * step_ft

    def _in_the_long_run(self, each: Fighter) -> Fighter:
        """Without what passes, can be shaken off or makes no odds, which keeps the cases few."""

        def stays(effect: Effect) -> bool:
            sheet = self._judge.sheet(Fighter(each.who, (effect,)))
            is_hovering = effect.conditions == ("airborne",) and not each.altitude_ft
            return not (
                is_hovering
                or effect.until
                or self._start.rules.at_turn_end(sheet, self._start.options, 1)
            )

        return replace(each, effects=tuple(sorted(filter(stays, each.effects), key=repr)))
