"""The ground under a point, and its stretches along a line."""

from collections.abc import Sequence
from heapq import heappop, heappush

from msgspec import Struct

from knockback._space.line import Line, Point
from knockback._space.polygons import holds, spans
from knockback._space.things import Area, Terrain

DROP_FT = 6
"""Ground more than this far below the feet is a drop."""

CLEARANCE_FT = 3
"""A thrown body clears what reaches no higher than this above its feet (M41)."""

PLAIN_GROUND = Terrain()


class Reached(Struct, frozen=True, gc=False):
    """Ground that begins so far along a line.

    `index` is its place in the list that it came from.
    """

    from_ft: float
    terrain: Terrain
    index: int | None = None


def hardness_of(terrain: Terrain) -> int:
    usual = 0 if terrain.kind == "water" else 8
    return usual if terrain.toughness is None else terrain.toughness


def under(areas: Sequence[Area], point: Point) -> Reached:
    for index in range(len(areas) - 1, -1, -1):
        if holds(areas[index].points, point):
            return Reached(0, areas[index], index)
    return Reached(0, PLAIN_GROUND)


def height_at(areas: Sequence[Area], point: Point) -> float:
    return under(areas, point).terrain.height_ft if areas else 0


def along(areas: Sequence[Area], line: Line, reach_ft: float) -> list[Reached]:
    """What is under the line's origin, and then each other ground that it crosses into."""
    pieces = sorted(
        (max(0, round(enter, 3)), round(leave, 3), index)
        for index, area in enumerate(areas)
        for enter, leave in spans(area.points, line)
        if leave > 0 and enter <= reach_ft
    )
    found, covering, taken = [under(areas, line.origin)], list[tuple[int, float]](), 0
    for at_ft in sorted({0, *(end for piece in pieces for end in piece[:2] if end <= reach_ft)}):
        while taken < len(pieces) and pieces[taken][0] <= at_ft:
            heappush(covering, (-pieces[taken][2], pieces[taken][1]))
            taken += 1
        while covering and covering[0][1] <= at_ft:
            heappop(covering)
        index = -covering[0][0] if covering else None
        if index != found[-1].index:
            found.append(Reached(at_ft, PLAIN_GROUND if index is None else areas[index], index))
    return found
