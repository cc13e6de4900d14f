"""Finding who is near, so that a crowd of a thousand costs no more a head than one of ten."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import dist, floor

from knockback._schema.fields import COORDINATE_LIMIT_FT
from knockback._space.line import Line, Point

_CELL_FT = 10
_Cell = tuple[int, int]


def _cell(at: Point) -> _Cell:
    return floor(at[0] / _CELL_FT), floor(at[1] / _CELL_FT)


class Crowd:
    """Figures by their ids, sorted into square cells."""

    def __init__(self, places: Mapping[int, Point | None]) -> None:
        self._places: dict[int, Point] = {}
        self._cells: dict[_Cell, dict[int, Point]] = {}
        for who, at in places.items():
            self.put(who, at)

    def put(self, who: int, at: Point | None) -> None:
        if old := self._places.pop(who, None):
            del self._cells[_cell(old)][who]
        if at:
            self._places[who] = self._cells.setdefault(_cell(at), {})[who] = at

    def _within(
        self, corner: Point, opposite: Point, margin_ft: float
    ) -> Iterable[tuple[int, Point]]:
        """All in that box, and perhaps more."""
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        low, high = (
            _cell((left - margin_ft, top - margin_ft)),
            _cell((right + margin_ft, bottom + margin_ft)),
        )
        if (high[0] - low[0] + 1) * (high[1] - low[1] + 1) > len(self._places):
            return self._places.items()
        cells = product(range(low[0], high[0] + 1), range(low[1], high[1] + 1))
        return (each for cell in cells if cell in self._cells for each in self._cells[cell].items())

    def along(self, line: Line, reach_ft: float, margin_ft: float) -> list[int]:
        (x, y), dx, dy = line.origin, line.dx, line.dy
        end = line.point(min(reach_ft, 4 * COORDINATE_LIMIT_FT))
        return [
            who
            for who, at in self._within(line.origin, end, 1.5 * margin_ft)
            if abs((at[1] - y) * dx - (at[0] - x) * dy) < margin_ft
            and -margin_ft < (at[0] - x) * dx + (at[1] - y) * dy < reach_ft + margin_ft
        ]

    def nearest(self, at: Point, count: int) -> list[int]:
        """So many, or all that there are."""
        radius_ft = _CELL_FT
        while True:
            found = sorted((dist(at, there), who) for who, there in self._within(at, at, radius_ft))
            if len(found) == len(self._places) or (
                found[count - 1 :] and found[count - 1][0] <= radius_ft
            ):
                return [who for _, who in found[:count]]
            radius_ft *= 2
