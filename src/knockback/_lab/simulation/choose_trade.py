"""The `best` trade: the one after which the foe is expected to attack least before it is out.

That is worked out over the whole rest of a duel between the two, in which every later trade is the
best one too. Exact odds give each hit, and a rehearsal the turns between.
"""

from collections import defaultdict
from functools import lru_cache, partial

from msgspec.structs import replace

from knockback._engine.request import Effect
from knockback._fight.state import FightState
from knockback._games.rulings import declared
from knockback._lab.simulation.choose_attack import (
    MOST_KEPT,
    OPEN_GROUND,
    AttackIndex,
    Behind,
    Fighter,
    Judge,
    behind_target,
)
from knockback._lab.simulation.experiment import ROUND_LIMIT, Experiment
from knockback._lab.simulation.least_cost import Option, cost_of, solve
from knockback._lab.simulation.rehearsal import Rehearsal, Standoff
from knockback._space.things import Scene

# Costs are in attacks of the foe's. benchmarks/tactics.py checks these.
_A_ROUND = 0.05  # a fight has to end
_A_DRAW = ROUND_LIMIT
_GAP_STEPS = 12  # each is half of the foe's move; a greater gap counts as no more
_AS_GOOD = 1.001


class TradeChooser:
    def __init__(self, experiment: Experiment, start: FightState, judge: Judge) -> None:
        self._start, self._judge = start, judge
        self._rehearsal = Rehearsal(experiment, start, judge)
        self._costs = defaultdict[AttackIndex, dict[Standoff, float]](dict)
        kept = lru_cache(MOST_KEPT)
        self.behind, self._best = kept(self._behind), kept(self._cheapest)
        self._sequel, self._lasting = kept(self._sequel_of), kept(self._in_the_long_run)

    def _behind(self, who: int, index: AttackIndex, foe: Fighter, scene: Scene) -> Behind:
        longest, _ = max(self._judge.ways(who, index, foe), key=lambda way: way[1])
        return behind_target(declared(replace(longest.request, scene=scene)))

    def best(
        self, actor: Fighter, index: AttackIndex, foe: Fighter, gap_ft: float, behind: Behind
    ) -> int:
        return self._best(Standoff(actor, foe, self._in_steps(gap_ft, foe)), index, behind)

    def _cheapest(self, now: Standoff, index: AttackIndex, behind: Behind) -> int:
        """Of equals, the first."""
        options, costs = self._options(now, index, behind), self._costs[index]
        if len(costs) > MOST_KEPT:
            costs.clear()
        for _, chances in options.values():
            for later in chances:
                if later not in costs:
                    solve(later, partial(self._in_the_open, index), costs)
        worths = {way: cost_of(option, costs) for way, option in options.items()}
        least = min(worths.values(), default=0) * _AS_GOOD
        return next((way for way, cost in worths.items() if cost <= least), 0)

    def _in_the_open(self, index: AttackIndex, now: Standoff) -> list[Option[Standoff]]:
        return [*self._options(now, index, OPEN_GROUND).values()] or [(_A_DRAW, {})]

    def _options(
        self, now: Standoff, index: AttackIndex, behind: Behind
    ) -> dict[int, Option[Standoff]]:
        """By way, and only those that can hurt, whatever time the others might gain."""
        options: dict[int, Option[Standoff]] = {}
        for way, (_, feet) in enumerate(self._judge.ways(now.actor.who, index, now.foe)):
            near = behind if behind is OPEN_GROUND else behind.within(feet)
            prospect, thrown_ft, climb_ft = self._judge.prospect(
                now.actor.who, index, now.foe, way, near
            )
            if prospect.harm:
                cost, chances = 0.0, defaultdict[Standoff, float](float)
                for (foe, moved, fell), left in prospect.survivals:
                    gap_ft = now.gap_ft + thrown_ft * moved + climb_ft * fell
                    meanwhile, begins = self._sequel(now.actor, foe, gap_ft)
                    cost += left * meanwhile
                    for later, chance in begins.items():
                        chances[later] += left * chance
                options[way] = cost, chances
        return options

    def _sequel_of(self, actor: Fighter, foe: Fighter, gap_ft: float) -> Option[Standoff]:
        interval, chances = (
            self._rehearsal.after(actor, replace(foe, wear=0), gap_ft),
            defaultdict[Standoff, float](float),
        )
        for then, chance in interval.begins.items():
            gap_ft = self._in_steps(then.gap_ft, foe)
            worn = replace(self._lasting(then.foe), wear=foe.wear)
            chances[Standoff(self._lasting(then.actor), worn, gap_ft)] += chance
        unmet = max(0, 1 - sum(chances.values()))
        return interval.attacks + _A_ROUND * interval.rounds + _A_DRAW * unmet, chances

    def _in_steps(self, gap_ft: float, foe: Fighter) -> float:
        step_ft = max(self._rehearsal.stride_ft(foe.who) / 2, self._start.board.grid_ft)
        return min(round(gap_ft / step_ft), _GAP_STEPS) * step_ft

    def _in_the_long_run(self, each: Fighter) -> Fighter:
        """Without what passes by itself or can be shaken off, which keeps the cases few."""

        def stays(effect: Effect) -> bool:
            sheet = self._judge.sheet(Fighter(each.who, (effect,)))
            return not (
                effect.until or self._start.rules.at_turn_end(sheet, self._start.options, 1)
            )

        return replace(each, effects=tuple(filter(stays, each.effects)))
