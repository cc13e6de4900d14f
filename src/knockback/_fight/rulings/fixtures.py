"""The walls and props near a line, which are all that a flight or its square can meet."""

from collections.abc import Iterable
from math import dist, inf

from knockback._engine.request import Sheet
from knockback._fight.state import FightState
from knockback._memo import Memo
from knockback._space.line import Line
from knockback._space.sweep import walls_near
from knockback._space.things import Wall


class Fixtures:
    """Of one map. It still serves once walls have been broken or opened, and props moved."""

    def __init__(self, start: FightState) -> None:
        self._start = start
        self._found: Memo[tuple[tuple[Wall, ...], tuple[Wall, ...]]] = Memo()

    def near(self, fight: FightState, line: Line, body: Sheet) -> tuple[Wall, ...]:
        start, margin = self._start, body.size_ft + fight.board.grid_ft
        key = line, margin, body.as_prop and body.id
        if (found := self._found.get(key)) is None:
            walls = _walls(start, line, margin, start.walls.items())
            found = self._found.keep(key, (walls, _sides(start, line, margin, body)))
        walls, sides = found
        if fight.walls is not start.walls:  # which is no reason to search the whole map again
            now = [
                fight.with_top(each) for wall in walls if (each := fight.walls.get(wall.id or 0))
            ]
            remains = fight.walls_since(start)
            walls = *now, *(remains and _walls(fight, line, margin, remains))
        return walls + (sides if fight.props is start.props else _sides(fight, line, margin, body))


def _walls(
    fight: FightState, line: Line, margin: float, among: Iterable[tuple[int, Wall]]
) -> tuple[Wall, ...]:
    near = walls_near(line, margin, inf, among)
    return tuple(fight.with_top(fight.walls[key]) for key, *_ in near)


def _sides(fight: FightState, line: Line, margin: float, body: Sheet) -> tuple[Wall, ...]:
    """Whoever stands on a prop is not stopped by it."""
    (x, y), dx, dy = line.origin, line.dx, line.dy
    near = [
        prop
        for prop in fight.props.values()
        if abs((prop.at[1] - y) * dx - (prop.at[0] - x) * dy) < margin + prop.radius_ft
        and prop.id != body.id
        and line.local(prop.at)[0] > -margin - prop.radius_ft
        and (dist(prop.at, line.origin) > prop.radius_ft or prop.gap_ft(line.origin))
    ]
    return tuple(fight.sides_of(near))
