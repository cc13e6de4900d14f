"""Making a simulated attack: its trade, and any free attacks that it earns.

A blow that moves nobody goes the same way anywhere on the map, so it is ruled once and recalled.
"""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Missed, Moved, every, first
from knockback._engine.request import Sheet
from knockback._fight import action_types
from knockback._fight.actions.attack import Attacked, about_to_attack
from knockback._fight.board.distances import separation
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import OPEN_GROUND, Judge, fighter
from knockback._lab.simulation.choose_trade import TradeChooser
from knockback._lab.simulation.experiment import Experiment, is_open_ground
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Intent, Tactics
from knockback._lab.simulation.turn import TurnTaker
from knockback._lab.simulation.turn_cache import SeededDie, TurnCache

_BLOWS_KEPT = 12_000


class _Standstill(Struct, frozen=True):
    target: Sheet
    dice: list[SeededDie]


class Striker:
    """For one variant. A recalled die stands for any face with the same outcome."""

    def __init__(
        self, experiment: Experiment, start: FightState, judge: Judge, routes: RouteFinder
    ) -> None:
        self._judge, self._routes, self._rules = judge, routes, start.rules
        self._chooser = TradeChooser(experiment, start, judge)
        self._is_cluttered = not is_open_ground(start) or len(start.combatants) > 2
        self._room = _BLOWS_KEPT
        self._known: dict[Hashable, dict[int | None, TurnCache[_Standstill]]] = {}

    def strike(self, actor: TurnTaker, tactics: Tactics, intent: Intent) -> dict[int, Moved]:
        """Returns how each target was moved, if it was."""
        strike, foe, moved = intent.strike, intent.foe, dict[int, Moved]()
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
                strike = tactics.single(foe.id, earned.attack)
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
        fight, who, index = actor.fight, actor.who, strike.attack
        assert not isinstance(index, str)
        sheet, target = fight.combatants[who], fight.combatants[foe]
        case = None if actor.script is not None else self._case(fight, strike, sheet, target)
        known = self._known.get(case, {})
        if self._recalled(actor, known.get(None), target):  # a miss, whatever the trade
            return {}
        ways = self._judge.ways(who, index, fighter(target))
        way = self._best(fight, strike, sheet, target) if len(ways) > 1 else 0
        if self._recalled(actor, known.get(way), target):
            return {}
        staging = Staging(
            fight, replace(strike, choices=self._judge.choices | ways[way][0].choices)
        )
        done, dice = actor.attack(staging)
        moves = ((blow.who, first(Moved, blow.rulings[0])) for blow in done.blows)
        moved = {key: each for key, each in moves if each and each.distance_ft}
        if case and self._room and not moved and _touches_only_its_target(done):
            self._room -= 1
            which = None if first(Missed, done.blows[0].rulings[0]) else way
            cache = self._known.setdefault(case, {}).setdefault(which, TurnCache())
            cache.keep(dice, _Standstill(done.fight.combatants[foe], dice))
        return moved

    def _case(
        self, fight: FightState, strike: action_types.Attack, sheet: Sheet, target: Sheet
    ) -> Hashable:
        """All that a blow on one target depends on, if it moves nobody. The aloft may fall."""
        if strike.area_at or target.altitude_ft or fight.memory.follow_up:
            return None
        apart = separation(fight, sheet.id or 0, target.id or 0)
        assert apart and not isinstance(strike.attack, str)
        reach = self._rules.reach(sheet, self._judge.attack(sheet.id or 0, strike.attack), apart)
        return replace(sheet, at=None), strike.attack, reach, replace(target, at=None)

    def _recalled(
        self, actor: TurnTaker, cache: TurnCache[_Standstill] | None, target: Sheet
    ) -> bool:
        if same := cache and cache.recall(actor.attack_seed):
            actor.attack_again(replace(same.target, at=target.at), same.dice)
        return bool(same)

    def _best(
        self, fight: FightState, strike: action_types.Attack, sheet: Sheet, foe: Sheet
    ) -> int:
        who, key, target = sheet.id or 0, foe.id or 0, fighter(foe)
        scene = Staging(fight, strike).scene(fight, key) if self._is_cluttered else None
        behind = self._chooser.behind(who, strike.attack, target, scene) if scene else OPEN_GROUND
        apart = separation(fight, who, key)
        assert apart
        return self._chooser.best(fighter(sheet), strike.attack, target, apart.gap_ft, behind)


def _touches_only_its_target(done: Attacked) -> bool:
    """Whoever is dropped may earn the attacker a follow-up, which depends on who stands near."""
    (blow,) = done.blows
    changed = {each.who.id for events in blow.rulings for each in every(Became, events)}
    return changed == {blow.who} and not done.fight.rules.is_out(done.fight.combatants[blow.who])
