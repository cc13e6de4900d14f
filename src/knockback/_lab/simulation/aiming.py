"""Where a simulated fighter puts an area attack."""

from collections.abc import Iterator, Mapping
from math import dist
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from knockback._fight import action_types
from knockback._fight.rulings.pinning import with_those_caught
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import AttackIndex, Judge
from knockback._lab.simulation.experiment import LOOKING_ON
from knockback._lab.simulation.routes import RouteFinder
from knockback._memo import Memo
from knockback._space.line import Point, between

_PLACE = attrgetter("at", "altitude_ft")


class Aimer:
    """An area goes to the same place whenever everyone stands where they did before."""

    def __init__(self, side_of: Mapping[int, int], judge: Judge, routes: RouteFinder) -> None:
        self._side_of, self._judge, self._routes = side_of, judge, routes
        self._known: Memo[action_types.Attack | None] = Memo()

    def area_attack(
        self, fight: FightState, able: frozenset[int], who: int, index: AttackIndex, foe: int
    ) -> action_types.Attack | None:
        """None if it would catch its maker, or more friends than foes, wherever it is put."""
        cast, plan = fight.combatants.values(), self._routes.floorplan(fight)
        case = who, index, foe, able, plan, *map(_PLACE, cast), *map(fight.rules.is_out, cast)
        if case not in self._known:
            bare = replace(fight, props={})  # which are only obstacles
            self._known.keep(case, self._aimed(bare, who, index, foe))
        return self._known[case]

    def _aimed(
        self, fight: FightState, who: int, index: AttackIndex, foe: int
    ) -> action_types.Attack | None:
        side_of, is_beaten = self._side_of, fight.rules.is_beaten
        best, fewest_friends = None, len(side_of)
        for at in _aims(fight, who, self._judge.attack(who, index), foe):
            unaimed = action_types.Attack(attacker=who, attack=index, area_at=at)
            strike = with_those_caught(fight, unaimed)
            caught = [int(each.who) for each in strike.targets]
            sides = [side_of[key] for key in caught if not is_beaten(fight.combatants[key])]
            friends = sides.count(side_of[who]) + sides.count(LOOKING_ON)
            if (
                foe in caught
                and who not in caught
                and friends <= min(len(sides) / 2, fewest_friends - 1)
            ):
                best, fewest_friends = strike, friends
                if not friends:
                    break
        return best


def _aims(fight: FightState, who: int, attack: Any, foe: int) -> Iterator[Point]:
    """A cone or a line points at the foe. A burst falls beyond it, or just short of it."""
    sheet, target = fight.combatants[who], fight.combatants[foe]
    shape, size_ft = fight.rules.blast(attack) or ("", 0)
    assert sheet.at and target.at
    apart_ft = dist(sheet.at, target.at)
    if shape != "burst":
        yield target.at
    elif fight.rules.reach_ft(sheet, attack) <= size_ft or not apart_ft:
        yield sheet.at
    else:
        is_close = apart_ft - target.size_ft <= size_ft
        for beyond_ft in (size_ft,) if is_close else (-target.size_ft, size_ft):
            x, y = between(sheet.at, target.at, max(0, 1 + beyond_ft / apart_ft))
            yield round(x, 3), round(y, 3)
        yield sheet.at  # M53 spares whoever is at the origin of their own
