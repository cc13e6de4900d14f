"""Foundry VTT scenes, from the oldest layout to the newest."""

from math import ceil
from typing import Any

from msgspec import Struct, field

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._importers.maps.picture import embedded_picture
from knockback._importers.maps.plan import (
    USUAL_GRID_FT,
    Number,
    Positive,
    Segment,
    scaled_map,
    shaped,
)
from knockback._schema.fields import Point
from knockback._text.names import quoted
from knockback._text.units import counted, read_length

_GRIDLESS, _SQUARE = 0, 1
_OPEN = 1
_UNIT_SYNONYMS = {"mètre": "m", "mètres": "m", "metri": "m", "metros": "m", "mt": "m"}


class _Wall(Struct, gc=False):
    c: tuple[Number, Number, Number, Number]
    move: int | None = 1
    door: int | None = 0
    ds: int | None = 0
    dir: int | None = 0
    levels: list[str] | None = None


class _Grid(Struct):
    size: Positive = 100
    type: int | None = _SQUARE
    distance: Number | None = None
    units: str | None = None


class _Background(Struct, rename="camel"):
    src: str | None = None
    offset_x: Number | None = None
    offset_y: Number | None = None


class _Level(Struct):
    id: str = field(name="_id", default="")
    name: str = ""
    background: _Background | None = None


class _Scene(Struct, rename="camel"):
    width: Positive
    height: Positive
    padding: Number | None = None
    walls: list[_Wall] | None = None
    # Before version 10 `grid` was its size, and its other settings stood beside it.
    grid: _Grid | Positive = 100
    grid_type: int | None = _SQUARE
    grid_distance: Number | None = None
    grid_units: str | None = None
    # Versions 10 to 13 have a background. Version 14 has one for each level.
    img: str | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    background: _Background | None = None
    levels: list[_Level] | None = None
    initial_level: str | None = None


def is_scene(document: dict[str, Any]) -> bool:
    """Whether a JSON object is a Foundry scene, sound or not."""
    return "width" in document and ("walls" in document or "grid" in document)


def read_scene(document: dict[str, Any], grid_ft: float | None) -> Found:
    """The walls and doors that stop a body, on the floor where the scene opens."""
    scene = shaped(document, _Scene, "Foundry scene")
    notes: list[str] = []
    grid = _grid(scene, notes)
    level = _first_level(scene)
    background = (level and level.background) or scene.background or _Background(scene.img)
    left, top = _picture_corner(scene, grid.size)

    def place(x: float, y: float) -> Point:
        return (x - left) / grid.size, (y - top) / grid.size

    segments = [
        Segment(
            place(*wall.c[:2]),
            place(*wall.c[2:]),
            "door" if wall.door else "wall",
            open=bool(wall.door) and wall.ds == _OPEN,
        )
        for wall in _solid(_walls_on(level, scene, notes), notes)
    ]
    squares = scene.width / grid.size, scene.height / grid.size
    if grid_ft is None:
        grid_ft = _square_ft(grid, notes)
    picture = embedded_picture(background.src, notes)
    return Found(map=scaled_map(squares, segments, grid_ft, picture), notes=tuple(notes))


def _grid(scene: _Scene, notes: list[str]) -> _Grid:
    grid = scene.grid
    if not isinstance(grid, _Grid):
        grid = _Grid(grid, scene.grid_type, scene.grid_distance, scene.grid_units)
    if grid.type == _GRIDLESS:
        notes.append("The scene has no grid, and was given squares at its own scale.")
    elif grid.type not in (_SQUARE, None):
        notes.append(
            "The scene's hexes were replaced by squares of the same width. "
            "Its walls may sit a little off the picture."
        )
    return grid


def _picture_corner(scene: _Scene, square_px: float) -> Point:
    """Walls are measured on a canvas that pads the picture with whole squares."""
    padding = 0.25 if scene.padding is None else scene.padding  # Once fixed, and then not saved.
    background = scene.background or _Background()
    shift_x = scene.shift_x or background.offset_x or 0
    shift_y = scene.shift_y or background.offset_y or 0
    return (
        ceil(scene.width * padding / square_px) * square_px - shift_x,
        ceil(scene.height * padding / square_px) * square_px - shift_y,
    )


def _first_level(scene: _Scene) -> _Level | None:
    return max(scene.levels or (), key=lambda level: level.id == scene.initial_level, default=None)


def _walls_on(level: _Level | None, scene: _Scene, notes: list[str]) -> list[_Wall]:
    walls = scene.walls or []
    if not level:
        return walls
    here = [wall for wall in walls if not wall.levels or level.id in wall.levels]
    if elsewhere := len(walls) - len(here):
        notes.append(
            f"Only the floor {quoted(level.name)} was read. "
            f"Left out for being on other floors: {counted(elsewhere, 'wall')}."
        )
    return here


def _solid(walls: list[_Wall], notes: list[str]) -> list[_Wall]:
    solid = [wall for wall in walls if wall.move != 0]
    if passable := len(walls) - len(solid):
        notes.append(f"Left out for not blocking movement: {counted(passable, 'wall')}.")
    if one_way := sum(bool(wall.dir) for wall in solid):
        notes.append(f"{counted(one_way, 'one-way wall')} will stop a body from either side.")
    if not solid:
        notes.append("The scene has no walls, so nothing on it stops a flight.")
    return solid


def _square_ft(grid: _Grid, notes: list[str]) -> float:
    units = (grid.units or "").strip().rstrip(".").casefold()
    scale = f"{grid.distance or 0:.10g} {_UNIT_SYNONYMS.get(units, units)}".strip()
    try:
        feet = read_length(scale, "ft") if units else 0
    except KnockbackError:
        feet = 0
    if not feet:
        notes.append(
            f"The scene's scale, {quoted(scale)}, is no length that we know, "
            f"so a square is taken as {USUAL_GRID_FT} ft."
        )
    elif feet != grid.distance:
        notes.append(f"A square is {scale}, which is {feet:.10g} ft.")
    return feet or USUAL_GRID_FT
