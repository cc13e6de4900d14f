"""Choosing an attack and a trade by exact odds."""

from functools import lru_cache
from itertools import cycle, islice
from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from knockback._engine.drivers.play import DiceAtHand
from knockback._engine.drivers.weigh import Budget, weigh
from knockback._engine.effects import as_typed, without
from knockback._engine.events import Became, every
from knockback._engine.fight_rules import is_prone
from knockback._engine.hits import Hit
from knockback._engine.request import Alternative, BaseRequest, Sheet
from knockback._fight.state import FightState
from knockback._games.registry import rested
from knockback._games.rulings import declared
from knockback._lab.simulation.experiment import Experiment, Trade
from knockback._schema.checking import checked
from knockback._space.materials import toughness_of
from knockback._space.paths import CLIMB_COST
from knockback._space.things import Obstacle, Scene, Stretch, Terrain

_MOST_KEPT = 8192
_TURNS_AHEAD = 20
_ROUNDED_TO_FT = 5
_NO_DICE = DiceAtHand({})


class Fighter(Struct, frozen=True, gc=False):
    """A combatant as tactics see it: with its conditions, but not its wounds."""

    who: int
    conditions: tuple[str, ...]
    altitude_ft: float


def fighter(fight: FightState, who: int) -> Fighter:
    sheet = fight.combatants[who]
    return Fighter(who, sheet.conditions, sheet.altitude_ft)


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


class Expectation(Struct, frozen=True, gc=False):
    """`harm` is the share of the foe's vigour. `turns_gained` are its lost turns less our own."""

    chance_to_hurt: float
    harm: float
    turns_gained: float


class Judge:
    """For one variant. An attack goes by its index, and by None on a sheet that lists none."""

    def __init__(self, experiment: Experiment, start: FightState) -> None:
        self._experiment, self._start = experiment, start
        self._game, self._rules = start.system, start.rules
        self.choices: dict[str, Any] = experiment.choices
        self._choices = checked(self.choices, start.system.choices)
        # Each is a pure function of its arguments, and is asked the same things again and again.
        kept = lru_cache(_MOST_KEPT)
        self.attacks_on, self.trades = kept(self._attacks_on), kept(self._trades)
        self.best_trade, self._prospect = kept(self._best_trade), kept(self._weighed)
        self._best_against = kept(self._worthiest_trade)
        self._sheet, self._turns_gained = kept(self._sheet_of), kept(self._race)

    def attack(self, who: int, index: int | None) -> Any:
        return self._game.attack() if index is None else self._start.combatants[who].attacks[index]

    def _indexes(self, who: int) -> list[int | None]:
        return [*range(len(self._start.combatants[who].attacks))] or [None]

    def _attacks_on(self, actor: Fighter, foe: Fighter) -> tuple[list[int | None], bool]:
        """The attacks that can hurt, likeliest first; or else all. And whether any can."""
        prospects = {
            index: self._prospect(actor, index, foe, 0, OPEN_GROUND)
            for index in self._indexes(actor.who)
        }
        ranked = sorted(
            prospects, key=lambda at: (-prospects[at].chance_to_hurt, -prospects[at].harm)
        )
        hurting = [index for index in ranked if prospects[index].chance_to_hurt]
        return hurting or ranked, bool(hurting)

    def _ways(self, request: BaseRequest) -> list[Alternative]:
        """From the usual trade up: nobody declines knockback."""
        ways = self._game.trades(request)
        return ways[next((at for at, way in enumerate(ways) if way.usual), 0) :]

    def _trades(
        self, actor: Fighter, index: int | None, foe: Fighter
    ) -> list[tuple[Alternative, float]]:
        """Those that its side's tactics allow, each with the length of its throw."""
        ways = self._ways(self._request(self._sheet(actor), index, self._sheet(foe)))
        return [(way, declared(way.request).throws()[-1].distance_ft) for way in ways]

    def set_trade(self, who: int, count: int) -> int | None:
        """Its place among `count` trades, unless the best is to be found."""
        trade: Trade = self._experiment.trades[self._experiment.side_of[who]]
        if trade == "best":
            return None if count > 1 else 0
        return count - 1 if trade == "max" else min(trade, count - 1)

    def _best_trade(
        self, actor: Fighter, index: int | None, foe: Fighter, scene: Scene | None
    ) -> int:
        """Unlike scenes often put the same things behind the foe, and then share the answer."""
        longest = self.trades(actor, index, foe)[-1][0].request
        behind = behind_target(declared(replace(longest, scene=scene))) if scene else OPEN_GROUND
        return self._best_against(actor, index, foe, behind)

    def _worthiest_trade(
        self, actor: Fighter, index: int | None, foe: Fighter, behind: Behind
    ) -> int:
        """A turn is worth the harm that one plain attack is expected to do."""
        a_turn = self._prospect(actor, index, foe, 0, OPEN_GROUND).harm
        worths = []
        for trade, (_, feet) in enumerate(self.trades(actor, index, foe)):
            prospect = self._prospect(actor, index, foe, trade, behind.within(feet))
            worths.append(round(prospect.harm + a_turn * prospect.turns_gained, 9))
        return worths.index(max(worths))

    def can_hurt(self, who: int, foe: int, behinds: list[Behind]) -> bool:
        """With any attack, at any trade, against any of these, as the two now stand."""
        actor, target = (replace(self._start.combatants[each], at=None) for each in (who, foe))
        return any(
            self._prospect_of(replace(way.request, **asdict(behind))).chance_to_hurt
            for behind in behinds
            for index in self._indexes(who)
            for way in self._ways(self._request(without(actor, "prone"), index, target))
        )

    def _sheet_of(self, each: Fighter) -> Sheet:
        sheet = rested(self._start.combatants[each.who])
        sheet = replace(sheet, conditions=each.conditions, altitude_ft=each.altitude_ft, at=None)
        return as_typed(sheet)

    def _request(self, actor: Sheet, index: int | None, foe: Sheet) -> BaseRequest:
        return self._game.request(
            attacker=actor,
            target=foe,
            attack=self.attack(actor.id or 0, index),
            choices=self._choices,
            options=self._start.options,
        )

    def _weighed(
        self, actor: Fighter, index: int | None, foe: Fighter, trade: int, behind: Behind
    ) -> Expectation:
        request = self.trades(actor, index, foe)[trade][0].request
        return self._prospect_of(replace(request, obstacles=behind.obstacles, ground=behind.ground))

    def _prospect_of(self, request: BaseRequest) -> Expectation:
        hit, before, vigour = declared(request), request.target, self._rules.vigour
        had, had_conditions = vigour(before), {*before.conditions, "prone", "airborne"}
        climb_ft = CLIMB_COST * (drop.height_ft if (drop := hit.throws()[-1].fall) else 0)
        weights = weigh(hit.procedure, _NO_DICE, Budget())
        hurt, harm, turns = 0, 0.0, 0.0
        for state, weight in weights.items():
            after, ending = every(Became, hit.procedure.conclude(state))[0].sheet, hit.ending(state)
            left = vigour(after)
            hurt += weight * (left < had or not had_conditions.issuperset(after.conditions))
            harm += weight * (1 - left / had)
            if left:
                gap_ft = ending.travelled_ft + climb_ft * ("fell" in ending.figures)
                turns += weight * self._turns_gained(
                    Fighter(request.attacker.id or 0, request.attacker.conditions, 0),
                    self._rules.reach_ft(request.attacker, request.attack),
                    Fighter(before.id or 0, after.conditions, 0),
                    gap_ft,
                )
        total = sum(weights.values())
        return Expectation(hurt / total, harm / total, turns / total)

    def _race(self, actor: Fighter, reach_ft: float, foe: Fighter, gap_ft: float) -> int:
        """Both close the gap by turns, the foe first, until each has attacked again."""
        rules, sheets = self._rules, [self._sheet(foe), self._sheet(actor)]
        attacks = (self.attack(foe.who, index) for index in self._indexes(foe.who))
        reaches = max(rules.reach_ft(sheets[0], each) for each in attacks), reach_ft
        lost, waiting = [0, 0], {0, 1}
        for side in islice(cycle((0, 1)), _TURNS_AHEAD):
            sheet = sheets[side]
            actions = rules.actions_in_turn(sheet)
            if actions and is_prone(sheet):
                sheet, actions = without(sheet, "prone"), actions - 1
            while actions and gap_ft >= reaches[side]:
                gap_ft, actions = gap_ft - rules.move_ft(sheet), actions - 1
            sheets[side] = without(sheet, "dazed")
            lost[side] += not actions
            if actions or not rules.actions_in_turn(sheet):  # the stunned are counted out once
                waiting.discard(side)
            if not waiting:
                break
        return lost[0] - lost[1]
