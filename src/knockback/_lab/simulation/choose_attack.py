"""What each attack is likely to do, by exact odds."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Course
from knockback._engine.drivers.play import DiceAtHand
from knockback._engine.drivers.weigh import Budget, weigh
from knockback._engine.effects import with_effects
from knockback._engine.events import Became, every
from knockback._engine.odds import Ending
from knockback._engine.request import Alternative, BaseRequest, Effect, Sheet
from knockback._fight.state import FightState
from knockback._games.registry import rested
from knockback._games.rulings import declared
from knockback._lab.simulation.behind import OPEN_GROUND, Behind, behind_target, worst_behind
from knockback._lab.simulation.experiment import Experiment
from knockback._memo import MOST_KEPT, Memo
from knockback._schema.checking import checked
from knockback._space.materials import toughness_of
from knockback._space.paths import CLIMB_COST
from knockback._space.things import Scene

_POSTURES = "prone", "airborne"
_NO_DICE = DiceAtHand({})

AttackIndex = int | None
"""None on a sheet that lists no attack."""


class Fighter(Struct, frozen=True, gc=False, cache_hash=True):
    """A combatant as tactics see it: with its conditions. Only a trade minds its `wear`."""

    who: int
    effects: tuple[Effect, ...] = ()
    altitude_ft: float = 0
    wear: int = 0

    @property
    def unhurt(self) -> "Fighter":
        """All that decides where a throw takes it."""
        return Fighter(self.who, (), self.altitude_ft)


def fighter(sheet: Sheet) -> Fighter:
    return Fighter(sheet.id or 0, sheet.effects, sheet.altitude_ft)


class Flight(Struct, frozen=True, gc=False):
    """Where things stand changes how far a throw goes, but only its `impacts` do harm."""

    behind: Behind
    impacts: Hashable
    travelled_ft: float
    climb_ft: float  # the walk that a fall adds


class Survival(Struct, frozen=True, gc=False, cache_hash=True):
    """One way for the foe to be left fighting."""

    foe: Fighter
    wear: int
    moved: bool
    fell: bool


class Prospect(Struct, frozen=True, gc=False):
    """`harm` is the share of the foe's vigour that one hit is expected to take.

    Each of the `survivals` has its chance.
    """

    harm: float
    chance_to_affect: float
    survivals: Mapping[Survival, float]


class Judge:
    """For one variant. A `way` is a place among an attack's `ways`."""

    def __init__(self, experiment: Experiment, start: FightState) -> None:
        self._experiment, self._start = experiment, start
        self._game, self._rules = start.system, start.rules
        self.choices: dict[str, Any] = experiment.choices
        self._choices = checked(self.choices, start.system.choices)
        self._worst_behind = worst_behind(start)
        self._by_impacts: Memo[Prospect] = Memo()
        self._results: Memo[Prospect] = Memo()
        # Each is a pure function of its arguments, and is asked the same things again and again.
        kept = lru_cache(MOST_KEPT)
        self.attacks_on, self.ways = kept(self._attacks_on), kept(self._ways_against)
        self.flights, self.sheet = kept(self._flights_into), kept(self._sheet_of)
        self._flight = kept(self._flight_into)
        self._last_resorts, self._surveyed = kept(self._hurting_somehow), kept(self._survey)

    def attack(self, who: int, index: AttackIndex) -> Any:
        return self._game.attack() if index is None else self._start.combatants[who].attacks[index]

    def indexes(self, who: int) -> list[AttackIndex]:
        return [*range(len(self._start.combatants[who].attacks))] or [None]

    def _attacks_on(self, who: int, foe: Fighter) -> list[AttackIndex]:
        """Those that can hurt it on open ground, the most harmful first."""
        prospects = {
            index: self.prospect(who, index, foe, 0, self._flight(who, index, foe, 0, OPEN_GROUND))
            for index in self.indexes(who)
        }
        hurting = [index for index, each in prospects.items() if self._hurts(who, index, each)]
        return sorted(
            hurting, key=lambda at: (-prospects[at].harm, -prospects[at].chance_to_affect)
        )

    def last_resorts(self, who: int, foe: Sheet) -> list[AttackIndex]:
        """Those that can hurt it at all: wounded as it is, or against the worst on the map."""
        return self._last_resorts(who, replace(foe, at=None))

    def can_hurt(self, who: int, foe: Sheet) -> bool:
        return bool(self.attacks_on(who, fighter(foe)) or self.last_resorts(who, foe))

    def _hurting_somehow(self, who: int, foe: Sheet) -> list[AttackIndex]:
        return [
            index
            for index in self.indexes(who)
            if any(
                self._hurts(who, index, self._prospect_of(behind.of(way.request)))
                for way in self._ways(who, index, foe)
                for behind in self._worst_behind
            )
        ]

    def _hurts(self, who: int, index: AttackIndex, prospect: Prospect) -> bool:
        wears_down = self._rules.wears_down(self.attack(who, index))
        return bool(prospect.harm or (wears_down and prospect.chance_to_affect))

    def _ways(self, who: int, index: AttackIndex, foe: Sheet) -> list[Alternative]:
        """Those that its side's tactics allow, the usual one first. Only `best` may decline."""
        ways = self._game.trades(
            self._game.request(
                attacker=self.sheet(Fighter(who)),
                target=foe,
                attack=self.attack(who, index),
                choices=self._choices,
                options=self._start.options,
            )
        )
        usual = next((at for at, way in enumerate(ways) if way.usual), 0)
        trade = self._experiment.trades[self._experiment.side_of[who]]
        if trade == "best":
            return ways[usual:] + ways[:usual]
        return ways[-1:] if trade == "max" else [ways[min(usual + trade, len(ways) - 1)]]

    def _ways_against(
        self, who: int, index: AttackIndex, foe: Fighter
    ) -> list[tuple[Alternative, float]]:
        """Each with the length of its throw."""
        ways = self._ways(who, index, self.sheet(foe))
        return [(way, self._game.longest_throw_ft(way.request)) for way in ways]

    def _sheet_of(self, each: Fighter) -> Sheet:
        sheet = self._rules.with_wear(rested(self._start.combatants[each.who]), each.wear)
        return with_effects(replace(sheet, altitude_ft=each.altitude_ft, at=None), each.effects)

    def survey(
        self, who: int, index: AttackIndex, foe: Sheet, scene: Scene
    ) -> tuple[Course, Behind]:
        """The course of the longest throw, and roughly what that would meet."""
        unhurt = fighter(foe).unhurt
        if scene.walls or scene.creatures or scene.areas:
            return self._surveyed(who, index, unhurt, scene)
        request = replace(self.ways(who, index, unhurt)[0][0].request, scene=scene)
        return Course(request, 0, toughness_of), OPEN_GROUND

    def _survey(
        self, who: int, index: AttackIndex, foe: Fighter, scene: Scene
    ) -> tuple[Course, Behind]:
        longest, _ = max(self.ways(who, index, foe), key=lambda way: way[1])
        hit = declared(replace(longest.request, scene=scene))
        return hit.course, behind_target(hit)

    def _flights_into(
        self, who: int, index: AttackIndex, foe: Fighter, behind: Behind
    ) -> list[Flight]:
        """By way."""
        return [
            self._flight(who, index, foe, way, behind.within(feet))
            for way, (_, feet) in enumerate(self.ways(who, index, foe))
        ]

    def _flight_into(
        self, who: int, index: AttackIndex, foe: Fighter, way: int, behind: Behind
    ) -> Flight:
        throw = declared(behind.of(self.ways(who, index, foe)[way][0].request)).throws()[-1]
        struck = tuple((each.rank, each.broke) for each in throw.struck)
        climb_ft = CLIMB_COST * throw.fall.height_ft if throw.fall else 0
        impacts = struck, throw.fall, bool(throw.travelled_ft)
        return Flight(behind, impacts, throw.travelled_ft, climb_ft)

    def prospect(
        self, who: int, index: AttackIndex, foe: Fighter, way: int, flight: Flight
    ) -> Prospect:
        case = who, index, foe, way, flight.impacts
        if (prospect := self._by_impacts.get(case)) is None:
            request = flight.behind.of(self.ways(who, index, foe)[way][0].request)
            prospect = self._by_impacts.keep(case, self._prospect_of(request))
        return prospect

    def _prospect_of(self, request: BaseRequest) -> Prospect:
        hit, before = declared(request), request.target
        weights = weigh(hit.procedure, _NO_DICE, Budget())
        harm, affected, total = 0.0, 0.0, sum(weights.values())
        survivals: dict[Survival, float] = defaultdict(float)
        for state, weight in weights.items():
            ending, chance = hit.ending(state), weight / total
            case = before, state, ending.conditions, ending.figures, ending.travelled_ft > 0
            if (result := self._results.get(case)) is None:
                after = every(Became, hit.procedure.conclude(state))[0].sheet
                result = self._results.keep(case, self._result(before, after, ending))
            harm += chance * result.harm
            affected += chance * result.chance_to_affect
            for survival, share in result.survivals.items():
                survivals[survival] += chance * share
        return Prospect(harm, affected, survivals)

    def _result(self, before: Sheet, after: Sheet, ending: Ending) -> Prospect:
        """Of one way for a hit to end."""
        had, left = map(self._rules.vigour, (before, after))
        is_affected = left < had or not {*after.conditions} <= {*before.conditions, *_POSTURES}
        foe, survivals = Fighter(before.id or 0, after.effects), {}
        for wear, share in self._worn(foe, self._rules.wear(before), left) if left else ():
            survivals[Survival(foe, wear, ending.travelled_ft > 0, "fell" in ending.figures)] = (
                share
            )
        return Prospect(1 - left / had, is_affected, survivals)

    def _worn(self, foe: Fighter, wear: int, left: float) -> list[tuple[int, float]]:
        """A new wound is a chance of the next step of wear; or past the last, of being out."""
        step = next((each for each in self._rules.wear_steps if each > wear), wear)
        now, worse = (self._rules.vigour(self.sheet(replace(foe, wear=at))) for at in (wear, step))
        if step == wear or left >= now:
            return [(wear, min(1, left / now))]
        chance = min(1, (now - left) / (now - worse))
        return [(wear, 1 - chance), (step, chance)]
