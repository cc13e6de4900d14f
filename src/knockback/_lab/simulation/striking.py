"""Making a simulated attack: its trade, and any free attacks that it earns.

A blow that moves nobody goes the same way anywhere on the map, so it is ruled once and recalled.
For two alone on open ground, so does any blow from the same side and distance.
"""

from collections.abc import Hashable
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Missed, Moved, every, first
from knockback._engine.request import Sheet
from knockback._fight import action_types
from knockback._fight.actions.attack import Attacked, about_to_attack
from knockback._fight.board.distances import separation
from knockback._fight.rulings.blows import RuledBlow
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import WORLD, FightState
from knockback._lab.simulation.choose_attack import OPEN_GROUND, Judge, fighter
from knockback._lab.simulation.choose_trade import TradeChooser
from knockback._lab.simulation.experiment import Experiment, is_open_ground
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Intent, Tactics
from knockback._lab.simulation.turn import TurnTaker
from knockback._lab.simulation.turn_cache import SeededDie, TurnCache
from knockback._space.line import Point

_BLOWS_KEPT = 12_000
_NEAR_FT = WORLD.right / 4
_ANY_WAY = -1  # a miss is the same whatever the trade


class _Blow(Struct, frozen=True):
    target: Sheet
    dice: list[SeededDie]
    moved: Moved | None
    shift: Point


class _Case(Struct, frozen=True):
    target: Sheet
    key: Hashable
    known: dict[Hashable, TurnCache[_Blow]]  # by way; and for a throw, by bearing too


class Striker:
    """For one variant. A recalled die stands for any face with the same outcome."""

    def __init__(
        self, experiment: Experiment, start: FightState, judge: Judge, routes: RouteFinder
    ) -> None:
        self._judge, self._routes, self._rules = judge, routes, start.rules
        self._chooser = TradeChooser(experiment, start, judge)
        self._is_cluttered = not is_open_ground(start) or len(start.combatants) > 2
        self._room = _BLOWS_KEPT
        self._known: dict[Hashable, dict[Hashable, TurnCache[_Blow]]] = {}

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
        fight, index = actor.fight, strike.attack
        assert not isinstance(index, str)
        cases = [] if actor.script is not None else self._cases(fight, strike)
        if (recalled := self._recalled(actor, cases, _ANY_WAY)) is not None:
            return recalled
        ways, staging = self._judge.ways(actor.who, index, fighter(fight.combatants[foe])), None
        way = self._best(fight, staging := Staging(fight, strike), foe) if len(ways) > 1 else 0
        bearing = self._bearing(fight, strike, foe)
        for slot in (way, (way, bearing)) if bearing else (way,):
            if (recalled := self._recalled(actor, cases, slot)) is not None:
                return recalled
        choices = self._judge.choices | ways[way][0].choices
        done, dice = actor.attack((staging or Staging(fight, strike)).declaring(choices))
        moves = ((blow.who, first(Moved, blow.rulings[0])) for blow in done.blows)
        moved = {key: each for key, each in moves if each and each.distance_ft}
        is_local = bearing and all(each.distance_ft < _NEAR_FT for each in moved.values())
        if cases and self._room > 0 and (is_local or not moved):
            self._keep(actor.who, done, cases, (way, bearing) if moved else way, dice)
        return moved

    def _bearing(self, fight: FightState, strike: action_types.Attack, foe: int) -> Hashable:
        """How two who are alone stand to each other and to the grid, far from the world's edge."""
        here, there = fight.combatants[int(strike.attacker)].at, fight.combatants[foe].at
        if self._is_cluttered or strike.area_at or not (here and there) or hypot(*there) > _NEAR_FT:
            return None
        grid_ft = fight.board.grid_ft
        return _from(here, there), there[0] % grid_ft, there[1] % grid_ft

    def _cases(self, fight: FightState, strike: action_types.Attack) -> list[_Case]:
        """All that each blow depends on, if it moves nobody. Empty if that is not enough."""
        who, index, cast, cases = int(strike.attacker), strike.attack, fight.combatants, []
        assert not isinstance(index, str)
        attack = self._judge.attack(who, index)
        for each in strike.targets:
            target, apart = cast[int(each.who)], separation(fight, who, int(each.who))
            assert apart
            if target.altitude_ft or target.at == strike.area_at or fight.memory.follow_up:
                return []  # the aloft may fall, and whoever is at a burst's origin is never moved
            reach = self._rules.reach(cast[who], attack, apart)
            key = fighter(cast[who]), index, reach, replace(target, at=None)
            cases.append(_Case(target, key, self._known.get(key, {})))
        return cases

    def _recalled(
        self, actor: TurnTaker, cases: list[_Case], slot: Hashable
    ) -> dict[int, Moved] | None:
        targets, dice, moved = [], list[SeededDie](), {}
        for offset, case in enumerate(cases):
            cache, at = case.known.get(slot), case.target.at
            if not (same := cache and cache.recall(actor.attack_seed + offset)):
                return None
            if same.moved and at:
                moved[case.target.id or 0] = same.moved
                at = round(at[0] + same.shift[0], 3), round(at[1] + same.shift[1], 3)
            targets.append(replace(same.target, at=at))
            dice += (SeededDie(offset, each.die) for each in same.dice)
        if not targets:
            return None
        actor.attack_again(targets, dice)
        return moved

    def _keep(
        self, who: int, done: Attacked, cases: list[_Case], slot: Hashable, dice: list[SeededDie]
    ) -> None:
        blows = {blow.who: blow for blow in done.blows}
        if self._may_earn_more(done, who) or not all(map(_touches_only_its_target, done.blows)):
            return
        for offset, case in enumerate(cases):
            blow = blows[case.target.id or 0]
            after, events = blow.fight.combatants[blow.who], blow.rulings[0]
            assert after.at and blow.start
            own = [SeededDie(0, each.die) for each in dice if each.offset == offset]
            moved = next((each for each in every(Moved, events) if each.distance_ft), None)
            caches = self._known.setdefault(case.key, {})
            cache = caches.setdefault(_ANY_WAY if first(Missed, events) else slot, TurnCache())
            cache.keep(own, _Blow(after, own, moved, _from(blow.start, after.at)))
            self._room -= 1

    def _may_earn_more(self, done: Attacked, who: int) -> bool:
        """A follow-up depends on who stands near."""
        cast, target = done.fight.combatants, done.fight.combatants[done.blows[0].who]
        return self._rules.is_out(target) and any(
            self._rules.follow_up(cast[who], target, other, None, None) for other in cast.values()
        )

    def _best(self, fight: FightState, staging: Staging, foe: int) -> int:
        who, index, cast = staging.attacker, staging.action.attack, fight.combatants
        scene = staging.scene(fight, foe) if self._is_cluttered else None
        target = fighter(cast[foe]).unhurt
        behind = self._chooser.behind(who, index, target, scene) if scene else OPEN_GROUND
        apart = separation(fight, who, foe)
        assert apart and not isinstance(index, str)
        return self._chooser.best(cast[who], index, cast[foe], apart.gap_ft, behind)


def _from(start: Point, end: Point) -> Point:
    return round(end[0] - start[0], 3), round(end[1] - start[1], 3)


def _touches_only_its_target(blow: RuledBlow) -> bool:
    return {each.who.id for events in blow.rulings for each in every(Became, events)} == {blow.who}
