"""Making a simulated attack: its trade, and any free attacks that it earns."""

from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Moved, first
from knockback._fight import action_types
from knockback._fight.actions.attack import about_to_attack
from knockback._fight.board.distances import separation
from knockback._fight.rulings.fixtures import Fixtures
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._lab.simulation.behind import OPEN_GROUND
from knockback._lab.simulation.blow_cache import BlowCache, Recollection
from knockback._lab.simulation.choose_attack import AttackIndex, Judge, fighter
from knockback._lab.simulation.choose_trade import TradeChooser
from knockback._lab.simulation.experiment import Experiment, is_open_ground
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Intent, Tactics, single
from knockback._lab.simulation.turn import TurnTaker
from knockback._memo import MOST_KEPT


class Striker:
    """For one variant."""

    def __init__(
        self, experiment: Experiment, start: FightState, judge: Judge, routes: RouteFinder
    ) -> None:
        self._judge, self._routes, self._rules = judge, routes, start.rules
        self._chooser, self._blows = TradeChooser(experiment, start, judge), BlowCache(start, judge)
        self._is_cluttered = not is_open_ground(start) or len(start.combatants) > 2
        self._start, self._fixtures = start, Fixtures(start)
        self._staged = lru_cache(MOST_KEPT)(self._staged_on)

    def strike(self, actor: TurnTaker, tactics: Tactics, intent: Intent) -> dict[int, Moved]:
        """Returns how each target was moved, if it was."""
        strike, foe = intent.strike, intent.foe
        moved: dict[int, Moved] = {}
        while strike:
            moved |= self._attack(actor, strike, foe)
            strike = self._follow_up(actor, tactics) if actor.fight.memory.follow_up else None
            foe = int(strike.targets[0].who) if strike else foe
        return moved

    def _follow_up(self, actor: TurnTaker, tactics: Tactics) -> action_types.Attack | None:
        """M62: on the nearest of those whom it has earned, with nothing between."""
        earned, routes = actor.fight.memory.follow_up, self._routes
        assert earned
        for foe in tactics.foes():
            if foe.id in earned.targets and foe.at:
                strike = single(actor.who, earned.attack, foe.id)
                fight = about_to_attack(actor.fight, staging := Staging(actor.fight, strike))
                sheet, apart = fight.combatants[actor.who], separation(fight, actor.who, foe.id)
                assert sheet.at and apart
                falls_short = self._rules.reach(sheet, staging.attack, apart).is_beyond
                ends = sheet.at, routes.feet_ft(sheet), foe.at, routes.feet_ft(foe)
                if not (falls_short and foe.id in earned.after_a_move) and (
                    sheet.at != foe.at and routes.is_clear(routes.floorplan(fight), *ends)
                ):
                    return strike
        return None

    def _attack(self, actor: TurnTaker, strike: action_types.Attack, foe: int) -> dict[int, Moved]:
        fight, index, way, moved = actor.fight, strike.attack, 0, {}
        assert not isinstance(index, str)
        known = Recollection(self._blows, actor, strike, index)
        if len(ways := self._judge.ways(actor.who, index, fighter(fight.combatants[foe]))) > 1:
            if known.misses():
                return {}
            way = self._best(fight, strike, index, foe)
        if known.moves_nobody(way):
            return {}
        staging = self._staging(fight, strike, foe, ways[way][0].choices)
        for blow in actor.attack(staging, partial(known.procedure, way)).blows:
            if (move := first(Moved, blow.rulings[0])) and move.distance_ft:
                moved[blow.who] = move
            known.learn(way, blow, move.distance_ft if move else 0)
        return moved

    def _staging(
        self, fight: FightState, strike: action_types.Attack, foe: int, choices: dict[str, Any]
    ) -> Staging:
        if strike.area_at:
            return Staging(
                fight, replace(strike, choices=self._judge.choices | choices), self._fixtures
            )
        return self._staged(int(strike.attacker), strike.attack, foe, *choices.items())

    def _staged_on(
        self, who: int, index: AttackIndex, foe: int, *choices: tuple[str, Any]
    ) -> Staging:
        """An attack on one is read in the same way at any time."""
        strike = replace(single(who, index, foe), choices=self._judge.choices | dict(choices))
        return Staging(self._start, strike, self._fixtures)

    def _best(
        self, fight: FightState, strike: action_types.Attack, index: AttackIndex, foe: int
    ) -> int:
        who, cast = int(strike.attacker), fight.combatants
        scene = self._is_cluttered and self._staging(fight, strike, foe, {}).scene(fight, foe)
        behind = self._judge.survey(who, index, cast[foe], scene)[1] if scene else OPEN_GROUND
        apart = separation(fight, who, foe)
        assert apart
        return self._chooser.best(cast[who], index, cast[foe], apart.gap_ft, behind)
