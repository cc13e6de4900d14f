"""Where a simulated fighter puts an area attack."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any

from msgspec.structs import replace

from knockback._fight import action_types
from knockback._fight.rulings.pinning import with_those_caught
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import AttackIndex
from knockback._lab.simulation.experiment import LOOKING_ON
from knockback._space.line import Point, between


def area_attack(
    fight: FightState,
    side_of: Mapping[int, int],
    who: int,
    index: AttackIndex,
    attack: Any,
    foe: int,
) -> action_types.Attack | None:
    """None if it would catch its maker, or more friends than foes, wherever it is put."""
    best, fewest_friends = None, len(side_of)
    fight = replace(fight, props={})  # which are only obstacles
    for at in _aims(fight, who, attack, foe):
        unaimed = action_types.Attack(attacker=who, attack=index, area_at=at)
        strike = with_those_caught(fight, unaimed)
        caught = [int(each.who) for each in strike.targets]
        sides = [side_of[key] for key in caught if not fight.rules.is_beaten(fight.combatants[key])]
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
