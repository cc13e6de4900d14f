"""Props on the map: standing in for a target, coming to rest, and being carried."""

from collections.abc import Callable, Iterable
from itertools import product
from math import ceil, dist, hypot

from msgspec.structs import replace

from knockback._engine.effects import CARRYING
from knockback._engine.request import AsProp, Sheet
from knockback._engine.shared_manoeuvres import hands_free
from knockback._fight.board.breaches import breached
from knockback._fight.board.placing import less
from knockback._fight.state import FightState
from knockback._space.ground import DROP_FT
from knockback._space.line import Line, Point, around, between, crosses, nearest_point
from knockback._space.materials import toughness_of
from knockback._space.props import PALETTE, Prop

_HOLE_FT = 5
_STEP_FT = 0.5
_MOST_STEPS = 400
_FARTHEST_SHIFT_FT = 40


def stand_in(fight: FightState, key: int, origin: Point | None, at: Point | None = None) -> Sheet:
    """A prop or a wall as a sheet, so that the one rule and the one geometry can take it.

    A prop's size is its width across the line from `origin`. A wall is struck nearest to `at`.
    """
    if prop := fight.props.get(key):
        line = origin and Line.along(prop.at, origin, prop.at)
        size_ft, marks = prop.width_across(line) if line else prop.size_ft, prop
        wear = AsProp(state=prop.state, dents=prop.dents, anchored=prop.anchored)
    else:
        wall = fight.wall(key)
        aimed_at = at or origin or between(wall.start, wall.end, 0.5)
        size_ft, point = _HOLE_FT, nearest_point(aimed_at, wall.start, wall.end)
        marks = replace(PALETTE["pillar"], at=point, toughness=toughness_of(wall) or 0)
        wear = AsProp(dents=fight.memory.wall_dents.get(key, 0), anchored=True, is_wall=True)
    return fight.system.character(
        id=key,
        name=fight.name_of(key),
        at=marks.at,
        size_ft=size_ft,
        bystander=True,
        as_prop=wear,
        **fight.rules.prop_sheet(marks),
    )


def as_it_ended(fight: FightState, sheet: Sheet) -> FightState:
    """The prop or the wall, as the sheet that stood in for it has come out of a hit."""
    wear, key = sheet.as_prop, sheet.id or 0
    assert wear and sheet.at
    if not wear.is_wall:
        prop = replace(
            fight.props[key],
            at=sheet.at,
            state=wear.state,
            dents=wear.dents,
            anchored=wear.anchored,
        )
        return with_prop(fight, prop)
    wall, dents = fight.walls[key], less(fight.memory.wall_dents, key)
    if wear.state == "whole":
        dents |= {key: wear.dents} if wear.dents else {}
    else:  # M64
        along = Line.along(sheet.at, wall.start, wall.end) or Line(sheet.at, 1, 0)
        fight = breached(fight, [key], Line(sheet.at, -along.dy, along.dx), _HOLE_FT, 0)
    return replace(fight, memory=replace(fight.memory, wall_dents=dents))


def with_prop(fight: FightState, prop: Prop) -> FightState:
    return replace(fight, props=fight.props | {prop.id: prop})


def _room_for(fight: FightState, prop: Prop, area: Iterable[Point]) -> Callable[[Prop], bool]:
    """A test of whether it can rest somewhere in that area, inside no wall, prop or figure."""
    area = tuple(area)
    walls = [wall for wall in around(fight.walls.values(), area, prop.radius_ft) if not wall.open]
    others = [each for each in fight.props.values() if each.id != prop.id and each.is_in_the_way]
    figures = [
        (sheet.at, sheet.size_ft / 4)
        for sheet in fight.combatants.values()
        if sheet.at and not (sheet.as_prop or sheet.hidden or sheet.altitude_ft > DROP_FT)
    ]

    def fits(moved: Prop) -> bool:
        near = (each for each in figures if dist(each[0], moved.at) < moved.radius_ft + each[1])
        return not (
            any(moved.cuts(wall.start, wall.end) for wall in around(walls, moved.corners))
            or any(map(moved.overlaps, others))
            or any(moved.gap_ft(at) < room_ft for at, room_ft in near)
        )

    return fits


def rest_after_flight(fight: FightState, prop: Prop, line: Line, travelled_ft: float) -> Point:
    """A prop is longer than the disc that flew, so it backs up until it fits."""
    fits = _room_for(fight, prop, (line.origin, line.point(travelled_ft)))
    for step in range(min(_MOST_STEPS, ceil(travelled_ft / _STEP_FT))):
        x, y = line.point(travelled_ft - step * _STEP_FT)
        if fits(moved := replace(prop, at=(round(x, 3), round(y, 3)))):
            return moved.at
    return prop.at


def set_down(fight: FightState, prop: Prop, at: Point) -> FightState:
    """As near to that point as it fits, on this side of every wall, turned if that helps."""
    (x, y), reach = at, _FARTHEST_SHIFT_FT
    area = (x - reach, y - reach), (x + reach, y + reach)
    prop = replace(prop, at=at, held_by=None)
    fits, walls = _room_for(fight, prop, area), around(fight.closed_walls(), area)
    shifts = sorted(product(range(-reach, reach + 1, 2), repeat=2), key=lambda each: hypot(*each))
    for dx, dy in shifts:
        there = round(x + dx, 3), round(y + dy, 3)
        if not any(crosses(at, there, wall.start, wall.end) for wall in walls):
            for turn_deg in (prop.turn_deg, (prop.turn_deg + 90) % 360):
                if fits(moved := replace(prop, at=there, turn_deg=turn_deg)):
                    return with_prop(fight, moved)
    return with_prop(fight, prop)


def props_settled(fight: FightState) -> FightState:
    """M66, V16: a prop goes where its bearer does, until that one lets go or cannot hold it."""
    bearers: dict[int, int] = {}
    for who, sheet in fight.combatants.items():
        for effect in sheet.effects:
            if effect.cause == CARRYING:
                prop = fight.props.get(effect.by or 0)
                if prop and prop.id not in bearers and not fight.rules.is_helpless_aloft(sheet):
                    bearers[prop.id] = who
                else:
                    fight = fight.with_sheet(who, hands_free(sheet))
    for prop in fight.props.values():
        if bearer := bearers.get(prop.id):
            at = fight.combatants[bearer].at or prop.at
            fight = with_prop(fight, replace(prop, at=at, held_by=bearer))
        elif prop.held_by:
            fight = set_down(fight, prop, prop.at)
    return fight
