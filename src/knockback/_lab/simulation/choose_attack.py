"""What each attack is likely to do, by exact odds."""

from collections import defaultdict
from functools import lru_cache
from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from knockback._engine.drivers.play import DiceAtHand
from knockback._engine.drivers.weigh import Budget, weigh
from knockback._engine.effects import with_effects
from knockback._engine.events import Became, every
from knockback._engine.hits import Hit, Throw
from knockback._engine.request import Alternative, BaseRequest, Effect, Sheet
from knockback._fight.state import FightState
from knockback._games.registry import rested
from knockback._games.rulings import declared
from knockback._lab.simulation.experiment import Experiment
from knockback._schema.checking import checked
from knockback._space.materials import toughness_of
from knockback._space.paths import CLIMB_COST
from knockback._space.things import Obstacle, Stretch, Terrain

MOST_KEPT = 8192
_ROUNDED_TO_FT = 5
_NO_DICE = DiceAtHand({})

AttackIndex = int | None
"""None on a sheet that lists no attack."""


class Fighter(Struct, frozen=True, gc=False, cache_hash=True):
    """A combatant as tactics see it: with its conditions. Only a trade minds its `wear`."""

    who: int
    effects: tuple[Effect, ...] = ()
    altitude_ft: float = 0
    wear: int = 0


def fighter(sheet: Sheet) -> Fighter:
    return Fighter(sheet.id or 0, sheet.effects, sheet.altitude_ft)


class Behind(Struct, frozen=True, cache_hash=True):
    """What a throw would meet, as a GM with no map would say it."""

    obstacles: tuple[Obstacle, ...] = ()
    ground: tuple[Stretch, ...] = ()

    def within(self, feet: float) -> "Behind":
        return Behind(
            tuple(each for each in self.obstacles if each.at_ft <= feet),
            tuple(each for each in self.ground if each.from_ft <= feet),
        )


OPEN_GROUND = Behind()


def behind_target(hit: Hit[Any]) -> Behind:
    """Distances are rounded up to a square, so that like cases are weighed once."""
    obstacles = tuple(
        Obstacle(
            at_ft=_rounded(obstacle.at_ft),
            toughness=toughness_of(obstacle.thing),
            gives_way=obstacle.thing.gives_way,
            creature=obstacle.creature,
        )
        for obstacle in (each.obstacle for each in hit.throws()[-1].struck)
        if not obstacle.unbreakable  # higher ground, which the stretches bring
    )
    terrains = {_rounded(each.from_ft): each.terrain for each in hit.course.stretches}
    if len(terrains) == 1:
        return Behind(obstacles)
    ground = (
        Stretch(
            from_ft=from_ft, **{name: asdict(terrain)[name] for name in Terrain.__struct_fields__}
        )
        for from_ft, terrain in terrains.items()
    )
    return Behind(obstacles, tuple(ground))


def _rounded(feet: float) -> float:
    return ceil(feet / _ROUNDED_TO_FT) * _ROUNDED_TO_FT


class Prospect(Struct, frozen=True, gc=False):
    """`harm` is the share of the foe's vigour that one hit is expected to take.

    `survivals` has the chance of each way that the foe is left fighting, and whether it is then
    moved, and whether it has fallen.
    """

    harm: float
    chance_to_affect: float
    survivals: tuple[tuple[tuple[Fighter, bool, bool], float], ...]


class Judge:
    """For one variant. A `way` is a place among an attack's `ways`."""

    def __init__(self, experiment: Experiment, start: FightState) -> None:
        self._experiment, self._start = experiment, start
        self._game, self._rules = start.system, start.rules
        self.choices: dict[str, Any] = experiment.choices
        self._choices = checked(self.choices, start.system.choices)
        self._worst_behind = _worst_behind(start)
        self._by_impacts: dict[object, Prospect] = {}
        # Each is a pure function of its arguments, and is asked the same things again and again.
        kept = lru_cache(MOST_KEPT)
        self.attacks_on, self.ways = kept(self._attacks_on), kept(self._ways_against)
        self.prospect, self.sheet = kept(self._weighed), kept(self._sheet_of)
        self._last_resorts = kept(self._hurting_somehow)

    def attack(self, who: int, index: AttackIndex) -> Any:
        return self._game.attack() if index is None else self._start.combatants[who].attacks[index]

    def indexes(self, who: int) -> list[AttackIndex]:
        return [*range(len(self._start.combatants[who].attacks))] or [None]

    def _attacks_on(self, who: int, foe: Fighter) -> list[AttackIndex]:
        """Those that can hurt it on open ground, the most harmful first."""
        prospects = {
            index: self.prospect(who, index, foe, 0, OPEN_GROUND)[0] for index in self.indexes(who)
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
                self._hurts(who, index, self._prospect_of(replace(way.request, **asdict(behind))))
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

    def _weighed(
        self, who: int, index: AttackIndex, foe: Fighter, way: int, behind: Behind
    ) -> tuple[Prospect, float, float]:
        """With the feet that a throw puts between the two, and that a fall adds."""
        request = self.ways(who, index, foe)[way][0].request
        request = replace(request, obstacles=behind.obstacles, ground=behind.ground)
        throw = declared(request).throws()[-1]
        # Where things stand changes how far the foe goes, but not what they do to it.
        impacts = tuple((each.rank, each.broke) for each in throw.struck)
        case = who, index, foe, way, impacts, throw.fall, bool(throw.travelled_ft)
        if (prospect := self._by_impacts.get(case)) is None:
            if len(self._by_impacts) == MOST_KEPT:
                self._by_impacts.clear()
            prospect = self._by_impacts[case] = self._prospect_of(request)
        return prospect, throw.travelled_ft, CLIMB_COST * _drop_ft(throw)

    def _prospect_of(self, request: BaseRequest) -> Prospect:
        hit, before, vigour = declared(request), request.target, self._rules.vigour
        had, had_conditions = vigour(before), {*before.conditions, "prone", "airborne"}
        weights = weigh(hit.procedure, _NO_DICE, Budget())
        harm, affected, survivals = 0.0, 0, defaultdict[tuple[Fighter, bool, bool], float](float)
        for state, weight in weights.items():
            after, ending = every(Became, hit.procedure.conclude(state))[0].sheet, hit.ending(state)
            left = vigour(after)
            harm += weight * (1 - left / had)
            affected += weight * (left < had or not had_conditions.issuperset(after.conditions))
            if left:
                survivor = Fighter(before.id or 0, after.effects, wear=self._rules.wear(before))
                moved, fell = bool(ending.travelled_ft), "fell" in ending.figures
                for each, share in self._worn(survivor, left):
                    survivals[each, moved, fell] += weight * share
        total = sum(weights.values())
        shares = tuple((each, weight / total) for each, weight in survivals.items())
        return Prospect(harm / total, affected / total, shares)

    def _worn(self, foe: Fighter, left: float) -> list[tuple[Fighter, float]]:
        """A new wound is a chance of the next step of wear; or past the last, of being out."""
        unwounded = self._rules.vigour(self.sheet(foe))
        step = next((each for each in self._rules.wear_steps if each > foe.wear), None)
        if step is None or left >= unwounded:
            return [(foe, min(1, left / unwounded))]
        worse = replace(foe, wear=step)
        chance = min(1, (unwounded - left) / (unwounded - self._rules.vigour(self.sheet(worse))))
        return [(foe, 1 - chance), (worse, chance)]


def _drop_ft(throw: Throw) -> float:
    return throw.fall.height_ft if throw.fall else 0


def _worst_behind(fight: FightState) -> list[Behind]:
    """Open ground, and any hardest obstacle and longest drop that the fight has."""
    behinds, cast = [OPEN_GROUND], fight.combatants.values()
    toughnesses = [toughness_of(wall) or 0 for wall in fight.barriers()]
    if len(cast) > 2:
        toughnesses += [fight.rules.toughness_as_obstacle(sheet) or 0 for sheet in cast]
    if toughnesses:
        behinds.append(Behind((Obstacle(at_ft=0, toughness=max(toughnesses)),)))
    heights = [0, *(area.height_ft for area in fight.ground())]
    if drop_ft := max(heights) - min(heights):
        behinds.append(Behind(ground=(Stretch(from_ft=1, height_ft=-drop_ft),)))
    return behinds
