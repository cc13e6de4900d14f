"""The holes that flights leave in walls."""

from collections.abc import Iterable

from msgspec.structs import replace

from knockback._fight.state import FightState
from knockback._space.holes import remains
from knockback._space.line import Line


def breached(
    fight: FightState, broken: Iterable[int], line: Line, width_ft: float, travelled_ft: float
) -> FightState:
    """A wall keeps what lies either side of the body. A door or a window goes whole."""
    walls = dict(fight.walls)
    for key in broken:
        wall = walls.pop(key)
        if wall.kind in ("wall", "object"):
            # The hole is whole even if the flight ends as the wall breaks.
            pieces = remains(wall, line, width_ft, travelled_ft + 2 * width_ft)
            fight, ids = fight.with_new_ids(len(pieces))
            for new, (start, end) in zip(ids, pieces, strict=True):
                walls[new] = replace(wall, id=new, start=start, end=end)
    beneath = {key: each for key, each in fight.memory.beneath.items() if key in walls}
    return replace(fight, walls=walls, memory=replace(fight.memory, beneath=beneath))
