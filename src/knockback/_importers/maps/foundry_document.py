"""The parts of a Foundry scene that we read, from the oldest layout to the newest."""

from contextlib import suppress
from math import inf, isnan
from typing import Any

from msgspec import Struct, field

from knockback._importers.maps.floors import Floor, Span
from knockback._importers.maps.plan import Number, Positive
from knockback._schema.fields import NAME_LIMIT
from knockback._text.names import printable

GRIDLESS, SQUARE = 0, 1


class Line(Struct, gc=False):
    c: tuple[Number, Number, Number, Number]
    move: int | None = 1
    sight: int | None = None
    sense: int | None = None  # its sight, before version 9
    door: int | None = 0
    ds: int | None = 0
    dir: int | None = 0
    levels: list[str] | None = None
    flags: Any = None

    @property
    def is_window(self) -> bool:
        """Sight passes through it always (0), from near (30) or from afar (40)."""
        return not self.door and (self.sense if self.sight is None else self.sight) in (0, 30, 40)

    def span(self, unit_ft: float) -> Span:
        """Its heights, which a module keeps in one of two places."""
        if isinstance(new := _under(self.flags, "wall-height"), dict):
            return _span(new.get("bottom"), new.get("top"), unit_ft)
        old = _under(self.flags, "wallHeight")
        return _span(_under(old, "wallHeightBottom"), _under(old, "wallHeightTop"), unit_ft)


class Grid(Struct):
    size: Positive = 100
    type: int | None = SQUARE
    distance: Number | None = None
    units: str | None = None


class Background(Struct, rename="camel"):
    src: str | None = None
    offset_x: Number | None = None
    offset_y: Number | None = None


class Level(Struct):
    id: str = field(name="_id", default="")
    name: str | None = None
    elevation: Any = None
    background: Background | None = None


class Scene(Struct, rename="camel"):
    width: Positive
    height: Positive
    padding: Number | None = None
    walls: list[Line] | None = None
    flags: Any = None
    # Before version 10 `grid` was its size, and its other settings stood beside it.
    grid: Grid | Positive = 100
    grid_type: int | None = SQUARE
    grid_distance: Number | None = None
    grid_units: str | None = None
    # Versions 10 to 13 have a background. Version 14 has one for each level.
    img: str | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    background: Background | None = None
    levels: list[Level] | None = None
    initial_level: str | None = None

    def whole_grid(self) -> Grid:
        if isinstance(self.grid, Grid):
            return self.grid
        return Grid(self.grid, self.grid_type, self.grid_distance, self.grid_units)

    def picture_on(self, floor: Floor) -> str | None:
        level = max(self.levels or (), key=lambda level: level.id == floor.id, default=Level())
        return (level.background or self.background or Background(self.img)).src

    def listed_floors(self, unit_ft: float) -> list[Floor]:
        """Version 14's own levels, or those that a module keeps for the older versions."""
        if self.levels and len(self.levels) > 1:
            return [_floor(level, unit_ft) for level in self.levels]
        rows = _under(_under(self.flags, "levels"), "sceneLevels")
        return [
            Floor(_name(row[2] if row[2:] else None), _span(row[0], row[1], unit_ft))
            for row in (rows if isinstance(rows, list) else ())
            if isinstance(row, list) and len(row) > 1
        ]


def _floor(level: Level, unit_ft: float) -> Floor:
    span = _span(_under(level.elevation, "bottom"), _under(level.elevation, "top"), unit_ft)
    return Floor(_name(level.name), span, level.id)


def _under(flags: object, key: str) -> Any:
    """Modules write what they like in flags, and no odd one may refuse the scene."""
    return flags.get(key) if isinstance(flags, dict) else None


def _name(name: object) -> str:
    return printable(str("" if name is None else name).strip()[:NAME_LIMIT])


def _span(bottom: object, top: object, unit_ft: float) -> Span:
    return Span(*sorted((_height(bottom, unit_ft, -inf), _height(top, unit_ft, inf))))


def _height(value: Any, unit_ft: float, unbounded: float) -> float:
    if value is not None:
        with suppress(TypeError, ValueError, OverflowError):
            feet = float(value) * unit_ft
            return unbounded if isnan(feet) or abs(feet) > 100_000 else round(feet, 3)
    return unbounded
