"""What a simulated fighter does with its turn. docs/simulation.md says it in words."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import dist
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Moved
from knockback._fight import action_types
from knockback._fight.board.blasts import blast_of, caught_in
from knockback._fight.board.distances import separation
from knockback._fight.rulings.staging import Staging
from knockback._lab.simulation.choose_attack import Judge, fighter
from knockback._lab.simulation.experiment import LOOKING_ON, Experiment
from knockback._lab.simulation.routes import Goal, RouteFinder, occupants, reaches
from knockback._lab.simulation.turn import TurnTaker
from knockback._space.line import EPSILON_FT, Point, between, crosses
from knockback._space.paths import Step, Walker


class Intent(Struct, frozen=True):
    """An attack on a foe, to be made now as `strike`, or after going by `route`."""

    foe: int
    goal: Goal
    strike: action_types.Attack | None = None
    route: list[Step] = []


class Tactics:
    """One turn. `banked_ft` is what earlier moves paid toward a step too dear for one."""

    def __init__(
        self,
        actor: TurnTaker,
        experiment: Experiment,
        judge: Judge,
        routes: RouteFinder,
        banked_ft: float,
    ) -> None:
        self._actor, self._side_of, self._judge, self._routes = (
            actor,
            experiment.side_of,
            judge,
            routes,
        )
        self._who, self._rules = actor.who, actor.fight.rules
        self._left = 0
        self.banked_ft = banked_ft
        self.actions_on_foot = 0
        self.moved: dict[int, Moved] | None = None  # once it has attacked

    @property
    def _sheet(self) -> Any:
        return self._actor.fight.combatants[self._who]

    def play(self) -> None:
        spent = self._actor.fight.turns.spent.get(self._who, ())
        self._left = self._rules.actions_in_turn(self._sheet) - len(spent) + spent.count("free")
        if self._sheet.conditions:
            self._get_up()
        while self._left > 0 and (intent := self._intent()):
            if intent.strike:
                if "standard" not in spent:
                    self.moved = self._actor.attack(self._traded(intent.strike, intent.foe))
                return
            self._walk(intent)
            self._left -= 1
            self.actions_on_foot += 1

    def _get_up(self) -> None:
        """And whatever else the game offers as a matter of course, such as escaping a hold."""
        for name, manoeuvre in self._rules.manoeuvres.items():
            if self._left > 0 and manoeuvre.everyday:
                sheet = self._sheet
                if manoeuvre.offered(sheet) and not manoeuvre.bar(sheet):
                    self._actor.manoeuvre(name)
                    self._left -= (costs := manoeuvre.cost(sheet) != "free")
                    self.actions_on_foot += costs

    def _intent(self) -> Intent | None:
        """On the nearest foe that it can hurt and get to; or else on any that it can get to."""
        fight, side = self._actor.fight, self._side_of[self._who]
        here, actor, is_out = self._sheet.at, fighter(fight, self._who), self._rules.is_out
        foes = sorted(
            (dist(here, sheet.at or here) + sheet.altitude_ft, who)
            for who, sheet in fight.combatants.items()
            if self._side_of[who] not in (side, LOOKING_ON) and not is_out(sheet)
        )
        unhurtable = []
        for _, foe in foes:
            attacks, can_hurt = self._judge.attacks_on(actor, fighter(fight, foe))
            if not can_hurt:
                unhurtable.append((foe, attacks))
            elif intent := self._intent_on(foe, attacks):
                return intent
        return next(filter(None, (self._intent_on(*each) for each in unhurtable)), None)

    def _intent_on(self, foe: int, attacks: list[int | None]) -> Intent | None:
        """The first attack that can be made this turn; or else the first that can at all."""
        fight, sheet, later = self._actor.fight, self._sheet, None
        target, feet_ft = fight.combatants[foe], self._routes.feet_ft(fight, foe)
        assert target.at
        for index in attacks:
            attack = self._judge.attack(self._who, index)
            reach_ft = self._rules.reach_ft(sheet, attack)
            if self._rules.blast(attack):  # an area starts at the figure's centre, not its edge
                reach_ft = max(1, reach_ft - sheet.size_ft / 2)
            goal = Goal(target.at, target.size_ft, feet_ft, reach_ft)
            if self._is_placed_for(goal):
                if strike := self._strike(foe, index, {}):
                    return Intent(foe, goal, strike)
                continue
            long_shot = self._long_shot(foe, index, goal)
            move_ft = self._rules.move_ft(sheet)
            route = move_ft and self._routes.route(fight, self._who, self._walker(), goal, move_ft)
            if long_shot and (self._left == 1 or not route):
                return Intent(foe, goal, long_shot)
            if route:
                if long_shot or sum(feet for _, feet in route) <= (self._left - 1) * move_ft:
                    return Intent(foe, goal, route=route)
                later = later or Intent(foe, goal, route=route)
        return later

    def _walker(self) -> Walker:
        sheet = self._sheet
        return Walker(sheet.size_ft, self._rules.flies(sheet) or sheet.altitude_ft > 0)

    def _is_placed_for(self, goal: Goal) -> bool:
        sheet, feet_ft = self._sheet, self._routes.feet_ft(self._actor.fight, self._who)
        return reaches(sheet.at, sheet.size_ft, feet_ft, goal) and self._sees(goal, feet_ft)

    def _sees(self, goal: Goal, feet_ft: float) -> bool:
        here, floorplan = self._sheet.at, self._routes.floorplan(self._actor.fight)
        return dist(here, goal.at) > EPSILON_FT and self._routes.is_clear(
            floorplan, here, feet_ft, goal.at, goal.feet_ft
        )

    def _long_shot(self, foe: int, index: int | None, goal: Goal) -> action_types.Attack | None:
        """From where it stands, at the penalty that the game offers."""
        fight = self._actor.fight
        if goal.reach_ft <= self._rules.reach_ft(self._sheet, fight.system.attack()):
            return None
        apart = separation(fight, self._who, foe)
        assert apart
        reach = self._rules.reach(self._sheet, self._judge.attack(self._who, index), apart)
        if reach.modifier and self._sees(goal, self._routes.feet_ft(fight, self._who)):
            return self._strike(foe, index, {"attack_modifier": reach.modifier})
        return None

    def _strike(
        self, foe: int, index: int | None, choices: dict[str, Any]
    ) -> action_types.Attack | None:
        """None for an area that would catch more friends than foes, wherever it is put."""
        fight, attack = self._actor.fight, self._judge.attack(self._who, index)
        if not self._rules.blast(attack):
            one = (action_types.Target(who=foe),)
            return action_types.Attack(
                attacker=self._who, attack=index, targets=one, choices=choices
            )
        best, least_friends = None, None
        for at in self._aims(foe, attack):
            touched = caught_in(fight, self._who, blast_of(fight, self._who, attack, at))
            caught = [who for who in touched if who in fight.combatants]
            sides = [
                self._side_of[who]
                for who in caught
                if not self._rules.is_out(fight.combatants[who])
            ]
            friends = sides.count(self._side_of[self._who]) + sides.count(LOOKING_ON)
            if (
                foe in caught
                and 2 * friends <= len(sides)
                and (least_friends is None or friends < least_friends)
            ):
                targets = tuple(action_types.Target(who=who, in_area=True) for who in caught)
                best = action_types.Attack(
                    attacker=self._who, attack=index, targets=targets, area_at=at
                )
                if not (least_friends := friends):
                    break
        return best

    def _aims(self, foe: int, attack: Any) -> Iterator[Point]:
        """A cone or a line points at the foe. A burst falls just short of it, or beyond it."""
        here, there = self._sheet.at, self._actor.fight.combatants[foe].at
        shape, size_ft = self._rules.blast(attack) or ("", 0)
        assert there
        if shape != "burst":
            yield there
        elif self._rules.reach_ft(self._sheet, attack) <= size_ft:
            yield here
        else:
            for beyond_ft in (-self._routes.ground.pace_ft, size_ft):
                x, y = between(here, there, max(0, 1 + beyond_ft / dist(here, there)))
                yield round(x, 3), round(y, 3)

    def _traded(self, strike: action_types.Attack, foe: int) -> Staging:
        fight, judge, index = self._actor.fight, self._judge, strike.attack
        assert not isinstance(index, str)
        actor, target = fighter(fight, self._who), fighter(fight, foe)
        trades = judge.trades(actor, index, target)
        staging = Staging(fight, replace(strike, choices=judge.choices | strike.choices))
        if (trade := judge.set_trade(self._who, len(trades))) is None:
            is_cluttered = fight.walls or fight.ground() or len(fight.combatants) > 2
            scene = staging.scene(fight, foe) if is_cluttered and trades[-1][1] else None
            trade = judge.best_trade(actor, index, target, scene)
        return staging.declaring(trades[trade][0].choices)

    def _walk(self, intent: Intent) -> None:
        """One move, which ends in a free square. A flyer keeps its level until it is overhead."""
        actor, sheet, routes = self._actor, self._sheet, self._routes
        budget_ft, others = (
            self._rules.move_ft(sheet) + self.banked_ft,
            actor.fight.figures(self._who),
        )
        paid = list(accumulate(feet for _, feet in intent.route))
        count = sum(feet <= budget_ft + EPSILON_FT for feet in paid)
        while count and occupants(intent.route[count - 1][0], sheet.size_ft, others):
            count -= 1
        self.banked_ft = 0 if count else budget_ft
        if not count:
            return
        level_ft, points = (
            routes.feet_ft(actor.fight, self._who),
            [sheet.at, *(at for at, _ in intent.route[:count])],
        )
        self._open_doors(points)
        actor.move(points[-1:] if actor.script is None else self._corners(points, level_ft))
        if self._walker().flies:
            self._level_off(
                level_ft, intent.goal, budget_ft - paid[count - 1] if count == len(paid) else 0
            )

    def _open_doors(self, points: list[Point]) -> None:
        ids = tuple(
            door.door
            for door in self._routes.floorplan(self._actor.fight).doors
            if door.door and any(crosses(a, b, door.start, door.end) for a, b in pairwise(points))
        )
        if ids:
            self._actor.change(action_types.EditWalls(ids=ids, changes={"open": True}))

    def _corners(self, points: list[Point], level_ft: float) -> list[Point]:
        """Only the turns that a wall forces."""
        floorplan, corners = self._routes.floorplan(self._actor.fight), points[:1]
        for at, following in pairwise(points[1:]):
            if not floorplan.is_clear(corners[-1], level_ft, following, level_ft):
                corners.append(at)
        return [*corners[1:], points[-1]]

    def _level_off(self, level_ft: float, goal: Goal, spare_ft: float) -> None:
        sheet, ground_ft = self._sheet, self._routes.ground.height_at(self._sheet.at)
        if not reaches(sheet.at, sheet.size_ft, level_ft, goal) or not self._sees(goal, level_ft):
            level_ft += max(-spare_ft, min(spare_ft, goal.feet_ft - level_ft))
        altitude_ft = round(max(0, level_ft - ground_ft), 3)
        if altitude_ft != sheet.altitude_ft:
            self._actor.change(
                action_types.Edit(who=self._who, changes={"altitude_ft": altitude_ft})
            )
