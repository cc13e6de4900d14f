"""A door or a window that lies along a wall takes that stretch of it, and gives it back."""

from collections.abc import Collection, Iterable
from math import dist

from msgspec.structs import replace

from knockback._fight.board.placing import less
from knockback._fight.state import FightState
from knockback._space.line import Line, around
from knockback._space.things import Wall

_ALONG_FT = 0.5
_SLIVER_FT = 0.05


def let_in(fight: FightState, ids: Iterable[int]) -> FightState:
    for key in ids:
        opening = fight.walls.get(key)
        if opening and opening.kind in ("door", "window"):
            for wall in around(fight.walls.values(), (opening.start, opening.end), _ALONG_FT):
                if wall.kind == "wall":
                    fight = _cut(fight, wall, opening)
    return fight


def _cut(fight: FightState, wall: Wall, opening: Wall) -> FightState:
    line, length_ft = Line.along(wall.start, wall.start, wall.end), dist(wall.start, wall.end)
    if line is None:
        return fight
    (first, aside), (last, other) = sorted(map(line.local, (opening.start, opening.end)))
    first, last = max(0, first), min(length_ft, last)
    if max(abs(aside), abs(other)) > _ALONG_FT or last - first < max(
        _SLIVER_FT, abs(aside - other)
    ):
        return fight
    start, end = ((round(x, 3), round(y, 3)) for x, y in map(line.point, (first, last)))
    sides = [each for each in ((wall.start, start), (end, wall.end)) if dist(*each) > _SLIVER_FT]
    fight, ids = fight.with_new_ids(len(sides))
    left = {
        key: replace(wall, id=key, start=a, end=b) for key, (a, b) in zip(ids, sides, strict=True)
    }
    beneath, key = fight.memory.beneath, opening.id or 0
    beneath = beneath | {key: (*beneath.get(key, ()), replace(wall, id=None, start=start, end=end))}
    walls = less(fight.walls, wall.id or 0) | left
    return replace(fight, walls=walls, memory=replace(fight.memory, beneath=beneath))


def given_back(fight: FightState, ids: Collection[int]) -> FightState:
    beneath = fight.memory.beneath
    stretches = [wall for key in ids for wall in beneath.get(key, ())]
    fight, keys = fight.with_new_ids(len(stretches))
    walls = fight.walls | {
        key: replace(wall, id=key) for key, wall in zip(keys, stretches, strict=True)
    }
    kept = {key: each for key, each in beneath.items() if key not in ids}
    return replace(fight, walls=walls, memory=replace(fight.memory, beneath=kept))
