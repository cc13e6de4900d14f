"""Moving a figure, and bringing it back onto the map."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from knockback._fight import action_types
from knockback._fight.actions.spending import about_to_act, spend, spending_warnings
from knockback._fight.board.distances import moved_to, stride_ft
from knockback._fight.board.placing import FreeSquares, placed
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import WORLD, FightState
from knockback._space.grid import Figure, snapped
from knockback._space.ground import CLEARANCE_FT, DROP_FT
from knockback._space.line import Point, around, crosses
from knockback._space.paths import Floorplan, Ground, Walker, blocker_of
from knockback._text.units import spoken_distance

_WAY_ROUND_FT = 60


def decide_move(fight: FightState, who: int, to: Point | None) -> FightState:
    """One move action."""
    return moved_to(spend(about_to_act(fight, who), who, "move"), who, to)


def move(fight: FightState, action: action_types.Move) -> Outcome:
    who, to = fight.find(action.who), action.to
    sheet = fight.combatants[who]
    if to and action.snap and fight.board.snap:
        to = snapped(WORLD.nearest(to), sheet.size_ft, fight.board.grid_ft)
    after = placed(fight, who, to) if action.free else decide_move(fight, who, to)
    warnings = () if action.free else spending_warnings(about_to_act(fight, who), who, "move")
    where = "is put on the map" if to else "is taken off the map"
    if sheet.at and to:
        feet, leap_ft = dist(sheet.at, to), fight.rules.leap_ft(sheet)
        can_leap = bool(leap_ft) and feet <= leap_ft + fight.board.grid_ft / 2
        drop_ft = fight.feet_ft(who) - after.feet_ft(who)
        must_leap = feet > fight.rules.move_ft(sheet) or abs(drop_ft) > DROP_FT
        verb = "leaps" if can_leap and must_leap and not action.free else "moves"
        where = f"{verb} {spoken_distance(feet, fight.settings.units)}"
        if not action.free:
            warnings += (*_too_far(fight, who, feet), *_through(fight, who, to, can_leap))
        if drop_ft > DROP_FT and not can_leap:
            stepped_off = after.memory.stepped_off_ft | {who: drop_ft}
            after = replace(after, memory=replace(after.memory, stepped_off_ft=stepped_off))
    warnings += tuple(_crowding(after, who, to)) if to else ()
    entry = Entry(f"{fight.name_of(who)} {where}.", warnings=warnings, backstage=action.free)
    return Outcome(after, entry)


def _too_far(fight: FightState, who: int, feet: float) -> Iterator[str]:
    move_ft = stride_ft(fight, fight.combatants[who])
    if not move_ft:
        yield f"{fight.name_of(who)} cannot move just now."
    elif fight.turns.round and feet > move_ft + fight.board.grid_ft / 2:
        distance = spoken_distance(move_ft, fight.settings.units)
        yield f"That is more than one move for {fight.name_of(who)}, which is {distance}."


def _through(fight: FightState, who: int, to: Point, leaps: bool) -> Iterator[str]:
    """A wall in the way, with no way round it in one move. M63: a leap clears one with a top."""
    sheet, feet_ft = fight.combatants[who], fight.feet_ft(who) + CLEARANCE_FT
    start, move_ft = sheet.at or to, fight.rules.move_ft(sheet)
    near = around(fight.closed_walls(), (start, to), min(move_ft, _WAY_ROUND_FT))
    walls = [
        wall
        for wall in map(fight.with_top, near)
        if blocker_of(wall).spans(feet_ft + sheet.size_ft, feet_ft)
        and (wall.top_ft is None or not (leaps or fight.rules.flies(sheet)))
        and (wall.kind != "door" or wall.secret)
    ]
    if crossed := [wall for wall in walls if crosses(start, to, wall.start, wall.end)]:
        blockers = tuple(replace(blocker_of(wall), door=None) for wall in walls)
        plan = Floorplan(Ground((), fight.board.grid_ft), blockers)

        def arrives(at: Point) -> bool:
            return dist(at, to) <= plan.ground.pace_ft and plan.is_clear(at, feet_ft, to, feet_ft)

        path = plan.path(start, to, Walker(sheet.size_ft, flies=True), arrives)
        if path is None or sum(step_ft for _, step_ft in path) > max(move_ft, dist(start, to)):
            yield f"{fight.name_of(who)} went through {fight.name_of(crossed[0].id or 0)}."


def _crowding(fight: FightState, who: int, at: Point) -> Iterator[str]:
    figure = Figure(at, fight.combatants[who].size_ft)
    for other, sheet in fight.combatants.items():
        if other != who and sheet.at and figure.overlaps(Figure(sheet.at, sheet.size_ft)):
            yield f"{fight.name_of(who)} is on top of {fight.name_of(other)}."


def recall(fight: FightState, action: action_types.Recall) -> Outcome:
    """Back to the edge that it left by; or, on a map with no edge, next to the others."""
    who = fight.find(action.who)
    sheet, box = fight.combatants[who], fight.board.box
    here = (
        each.at
        for key, each in fight.combatants.items()
        if key != who and not fight.is_off_map(key)
    )
    company = next(filter(None, here), (box.right / 2, box.bottom / 2) if box else (0, 0))
    near = box.nearest(sheet.at) if box and sheet.at else company
    fight = placed(fight, who, FreeSquares(fight, but=who).take(Figure(near, sheet.size_ft)))
    return Outcome(fight, Entry(f"{fight.name_of(who)} is on the map.", backstage=True))
