"""How far apart figures are, and what it takes to close the gap."""

from math import ceil, dist, hypot

from knockback._engine.effects import without
from knockback._engine.fight_rules import Separation
from knockback._engine.request import Sheet
from knockback._fight.board.crowd import Crowd
from knockback._fight.board.placing import FreeSquares, placed
from knockback._fight.board.props import stand_in
from knockback._fight.sides import side_of
from knockback._fight.state import FightState
from knockback._space.grid import Figure, last_free_square
from knockback._space.ground import height_at
from knockback._space.line import EPSILON_FT, Line, Point, crosses, distance_to_segment
from knockback._space.sweep import body_radius, wall_contacts

_FOES_MEASURED = 4  # the nearest on the flat may be bigger or higher than the next


def separation(fight: FightState, who: int, other: int) -> Separation | None:
    """From a combatant to another, or to a prop or a wall."""
    one = fight.combatants[who]
    if other in fight.props or other in fight.walls:
        return _from_thing(fight, who, other)
    two = fight.combatants[other]
    if one.at is None or two.at is None:
        return None
    across, rise = dist(one.at, two.at), fight.feet_ft(other) - fight.feet_ft(who)
    gap = hypot(
        max(0, across - (one.size_ft + two.size_ft) / 2),
        vertical_gap(rise, one.size_ft, two.size_ft),
    )
    return Separation(round(hypot(across, rise), 3), round(gap, 3))


def _from_thing(fight: FightState, who: int, key: int) -> Separation | None:
    sheet, prop = fight.combatants[who], fight.props.get(key)
    if sheet.at is None:
        return None
    if prop is None:
        wall = fight.walls[key]
        across = gap = distance_to_segment(sheet.at, wall.start, wall.end)
    else:
        rise = height_at(fight.ground(), prop.at) - fight.feet_ft(who)
        across = hypot(dist(sheet.at, prop.at), rise)
        gap = hypot(prop.gap_ft(sheet.at), vertical_gap(rise, sheet.size_ft, prop.height_ft))
    return Separation(round(across, 3), round(max(0, gap - sheet.size_ft / 2), 3))


def vertical_gap(rise_ft: float, lower_size_ft: float, upper_size_ft: float) -> float:
    """Between one body, and another whose feet are `rise_ft` higher."""
    return max(0, rise_ft - lower_size_ft, -rise_ft - upper_size_ft)


def stride_ft(fight: FightState, sheet: Sheet) -> float:
    """One move, on foot or by a leap."""
    return max(fight.rules.move_ft(sheet), fight.rules.leap_ft(sheet))


def moved_to(fight: FightState, who: int, to: Point | None) -> FightState:
    """By its own move, which takes along whomever it holds."""
    start = fight.combatants[who].at
    for other in fight.rules.taken_along(fight.combatants[who], fight.combatants):
        if start and to and (at := fight.combatants[other].at):
            x, y = (round(at[axis] + to[axis] - start[axis], 3) for axis in (0, 1))
            is_walled = any(crosses(to, (x, y), wall.start, wall.end) for wall in fight.barriers())
            beside = Figure(to, fight.combatants[other].size_ft)
            free = (
                FreeSquares(placed(fight, who, to), but=other).take(beside) if is_walled else None
            )
            fight = placed(fight, other, free or (x, y))
    return placed(fight, who, to)


def moves_away(fight: FightState) -> dict[int, int]:
    """For each who was thrown: the moves, in a straight line, to the nearest foe who is still up.

    Standing is apart.
    """
    rules, cast, moves = fight.rules, fight.combatants, {}
    thrown = [who for who in fight.memory.thrown if not rules.is_out(cast[who])]
    sides = {who: side_of(sheet) for who, sheet in cast.items()} if thrown else {}
    able = [who for who in sides if not (rules.is_out(cast[who]) or cast[who].hidden)]
    foes = {
        side: Crowd({who: cast[who].at for who in able if sides[who] not in (side, None)})
        for side in {sides[who] for who in thrown} - {None}
    }
    for who in thrown:
        sheet, crowd = cast[who], foes.get(sides[who])
        nearest = crowd.nearest(sheet.at, _FOES_MEASURED) if crowd and sheet.at else []
        gaps = [apart.gap_ft for other in nearest if (apart := separation(fight, who, other))]
        if gaps and (move_ft := stride_ft(fight, without(sheet, "prone"))):
            gap_ft = max(min(gaps), fight.memory.flung_ft.get(who, 0))
            beyond_ft = gap_ft - rules.reach_ft(sheet, fight.system.attack())
            moves[who] = max(0, ceil((beyond_ft + EPSILON_FT) / move_ft))
    return moves


def closed_in(fight: FightState, who: int, target: int) -> FightState:
    """After one move straight at the target, as far as walls allow."""
    sheet, board = fight.combatants[who], fight.board
    foe = fight.combatants.get(target) or stand_in(fight, target, sheet.at)
    line = Line.along(sheet.at, sheet.at, foe.at) if sheet.at and foe.at else None
    if line is None or foe.at is None:
        return fight
    walls = fight.barriers()
    feet = min(
        stride_ft(fight, sheet),
        dist(line.origin, foe.at) - (sheet.size_ft + foe.size_ft) / 2,
    )
    contacts = wall_contacts(line, body_radius(sheet.size_ft), feet, enumerate(walls))
    if (feet := min([feet, *(each.enter_ft for each in contacts)])) <= 0:
        return fight
    x, y = line.point(feet)
    end = last_free_square(
        line, feet + 0.002, sheet.size_ft, board.grid_ft, walls, fight.figures(who)
    )
    return moved_to(fight, who, end if board.snap else (round(x, 3), round(y, 3)))
