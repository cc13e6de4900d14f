"""What a simulated fighter does with its turn, up to its attack. See docs/simulation.md."""

from math import dist

from msgspec import Struct

from knockback._engine.request import Sheet
from knockback._fight import action_types
from knockback._fight.board.distances import separation
from knockback._lab.simulation.aiming import Aimer
from knockback._lab.simulation.choose_attack import AttackIndex, Judge, fighter
from knockback._lab.simulation.experiment import Experiment
from knockback._lab.simulation.moves import Mover, Way
from knockback._lab.simulation.routes import Goal, RouteFinder, reaches
from knockback._lab.simulation.turn import TurnTaker


class Playbook:
    """What the fighters of one variant have worked out, kept from turn to turn."""

    def __init__(self, experiment: Experiment, judge: Judge, routes: RouteFinder) -> None:
        self.side_of, self.judge, self.routes = experiment.side_of, judge, routes
        self.aimer = Aimer(experiment.side_of, judge, routes)


class Intent(Struct):
    """An attack on a foe, to be made now as `strike`, or after going by `way`."""

    foe: int
    goal: Goal
    strike: action_types.Attack | None = None
    way: Way | None = None
    can_hurt: bool = True


def single(who: int, index: AttackIndex, foe: int) -> action_types.Attack:
    return action_types.Attack(attacker=who, attack=index, targets=(action_types.Target(who=foe),))


class Tactics:
    """One turn. `intent` is what it last meant to do."""

    def __init__(
        self, actor: TurnTaker, able: frozenset[int], playbook: Playbook, banked_ft: float = 0
    ) -> None:
        self._actor, self._able, self._who, self._rules = actor, able, actor.who, actor.fight.rules
        self._book, self._judge, self._routes = playbook, playbook.judge, playbook.routes
        self._left = 0
        self.mover = Mover(actor, self._routes, banked_ft)
        self.intent: Intent | None = None
        self.actions_on_foot = 0

    @property
    def _sheet(self) -> Sheet:
        return self._actor.fight.combatants[self._who]

    def approach(self) -> Intent | None:
        """Get up and get there. Returns the attack that is then to be made, if there is one."""
        spent = self._actor.fight.turns.spent.get(self._who, ())
        self._left = self._rules.actions_in_turn(self._sheet) - len(spent) + spent.count("free")
        if self._sheet.conditions:
            self._get_up()
        while self._left > 0 and (intent := self._intent()):
            self.intent = intent
            if not intent.way:
                return None if "standard" in spent else intent
            self.mover.go(intent.way, intent.goal)
            self._left -= 1
            self.actions_on_foot += 1
        return None

    def foes(self) -> list[Sheet]:
        """Those who were still fighting as the turn began, the nearest first."""
        cast, side_of = self._actor.fight.combatants, self._book.side_of
        here, side, foes = cast[self._who].at, side_of[self._who], []
        assert here
        for who in self._able:
            if side_of[who] != side and (sheet := cast[who]).at:
                foes.append((dist(here, sheet.at) + sheet.altitude_ft, who, sheet))
        return [sheet for _, _, sheet in sorted(foes)]

    def _get_up(self) -> None:
        for name in self._rules.getting_up:
            manoeuvre, sheet = self._rules.manoeuvres[name], self._sheet
            if self._left > 0 and manoeuvre.offered(sheet) and not manoeuvre.bar(sheet):
                self._actor.manoeuvre(name)
                self._left -= (costs := manoeuvre.cost(sheet) != "free")
                self.actions_on_foot += costs

    def _intent(self) -> Intent | None:
        """On the nearest foe that it can hurt and get to; or else on any that it can get to."""
        who, judge, foes = self._who, self._judge, self.foes()
        for foe in foes:
            if intent := self._intent_on(foe, judge.attacks_on(who, fighter(foe))):
                return intent
        for foe in foes:
            tried = judge.attacks_on(who, fighter(foe))
            if intent := self._intent_on(foe, [] if tried else judge.last_resorts(who, foe)):
                return intent
        for foe in foes:
            if not judge.can_hurt(who, foe) and (
                intent := self._intent_on(foe, judge.indexes(who))
            ):
                intent.can_hurt = False
                return intent
        return None

    def _intent_on(self, target: Sheet, attacks: list[AttackIndex]) -> Intent | None:
        """The first attack that can be made this turn; or else the first that can at all."""
        fight, sheet, foe, later = self._actor.fight, self._sheet, target.id or 0, None
        assert target.at and sheet.at
        feet_ft, own_feet_ft = self._routes.feet_ft(target), self._routes.feet_ft(sheet)
        for index in attacks:
            attack = self._judge.attack(self._who, index)
            reach_ft = self._rules.reach_ft(sheet, attack)
            if is_area := self._rules.blast(attack):  # it starts at the centre, not at the edge
                reach_ft = max(1, reach_ft - sheet.size_ft / 2)
            goal = Goal(target.at, target.size_ft, feet_ft, reach_ft)
            if reaches(sheet.at, sheet.size_ft, own_feet_ft, goal) and self.mover.sees(goal):
                strike = (
                    self._book.aimer.area_attack(fight, self._able, self._who, index, foe)
                    if is_area
                    else single(self._who, index, foe)
                )
                if strike:
                    return Intent(foe, goal, strike)
                continue
            has_long_shot = not is_area and self._has_long_shot(foe, attack, goal)
            way = None if has_long_shot and self._left == 1 else self.mover.way_to(goal)
            if has_long_shot and not (way and way.moves < self._left):
                return Intent(foe, goal, single(self._who, index, foe))
            if way and way.moves < self._left:
                return Intent(foe, goal, way=way)
            if way and not later:
                later = Intent(foe, goal, way=way)
        return later

    def _has_long_shot(self, foe: int, attack: object, goal: Goal) -> bool:
        """From where it stands, at the penalty that the game offers."""
        fight, sheet = self._actor.fight, self._sheet
        if goal.reach_ft <= self._rules.reach_ft(sheet, fight.system.attack()):
            return False
        apart = separation(fight, self._who, foe)
        assert apart
        reach = self._rules.reach(sheet, attack, apart)
        return bool(reach.modifier) and not reach.is_beyond and self.mover.sees(goal)
