"""How far apart figures are, and what it takes to close the gap."""

from math import ceil, dist, hypot

from knockback._engine.fight_rules import Separation, without
from knockback._fight.board.placing import placed
from knockback._fight.state import FightState
from knockback._space.grid import last_free_square
from knockback._space.line import EPSILON_FT, Line
from knockback._space.sweep import body_radius, wall_contacts
from knockback._text.names import folded


def separation(fight: FightState, who: int, other: int) -> Separation | None:
    one, two = fight.combatants[who], fight.combatants[other]
    if one.at is None or two.at is None:
        return None
    across, rise = dist(one.at, two.at), fight.feet_ft(other) - fight.feet_ft(who)
    gap = hypot(
        max(0, across - (one.size_ft + two.size_ft) / 2),
        vertical_gap(rise, one.size_ft, two.size_ft),
    )
    return Separation(round(hypot(across, rise), 3), round(gap, 3))


def vertical_gap(rise_ft: float, lower_size_ft: float, upper_size_ft: float) -> float:
    """Between one body, and another whose feet are `rise_ft` higher."""
    return max(0, rise_ft - lower_size_ft, -rise_ft - upper_size_ft)


def moves_away(fight: FightState, who: int) -> int | None:
    """The move actions, in a straight line, to the nearest foe who is still up.

    Standing is apart.
    """
    rules, sheet = fight.rules, fight.combatants[who]
    gaps = (
        apart.gap_ft
        for other, foe in fight.combatants.items()
        if folded(foe.side or "") != folded(sheet.side or "")
        and not (rules.is_out(foe) or foe.hidden)
        if (apart := separation(fight, who, other))
    )
    gap_ft, move_ft = min(gaps, default=None), rules.move_ft(without(sheet, "prone"))
    if gap_ft is None or not move_ft:
        return None
    beyond_ft = max(gap_ft, fight.memory.flung_ft.get(who, 0)) - rules.reach_ft(
        sheet, fight.system.attack()
    )
    return max(0, ceil((beyond_ft + EPSILON_FT) / move_ft))


def closed_in(fight: FightState, who: int, target: int) -> FightState:
    """After one move straight at the target, as far as walls allow."""
    sheet, foe, board = fight.combatants[who], fight.combatants[target], fight.board
    line = Line.along(sheet.at, sheet.at, foe.at) if sheet.at and foe.at else None
    if line is None or foe.at is None:
        return fight
    walls = fight.closed_walls()
    feet = min(
        fight.rules.move_ft(sheet),
        dist(line.origin, foe.at) - (sheet.size_ft + foe.size_ft) / 2,
    )
    contacts = wall_contacts(line, body_radius(sheet.size_ft), feet, enumerate(walls))
    if (feet := min([feet, *(each.enter_ft for each in contacts)])) <= 0:
        return fight
    x, y = line.point(feet)
    end = last_free_square(
        line, feet + 0.002, sheet.size_ft, board.grid_ft, walls, fight.figures(who)
    )
    return placed(fight, who, end if board.snap else (round(x, 3), round(y, 3)))
