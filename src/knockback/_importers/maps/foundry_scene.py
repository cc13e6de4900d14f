"""Foundry VTT scenes, one floor at a time."""

from math import ceil
from typing import Any

from msgspec.structs import replace

from knockback._engine.found import Found
from knockback._importers.lengths import feet_in
from knockback._importers.maps.floors import Floor, Span, all_floors, chosen
from knockback._importers.maps.foundry_document import (
    GRIDLESS,
    SQUARE,
    Background,
    Grid,
    Line,
    Scene,
)
from knockback._importers.maps.picture import embedded_picture
from knockback._importers.maps.plan import USUAL_GRID_FT, scaled_map, shaped
from knockback._schema.fields import Point
from knockback._space.things import Wall
from knockback._text.names import listed, quoted
from knockback._text.units import counted

_SECRET_DOOR = 2
_OPEN = 1

_Standing = tuple[Line, Span]


def is_scene(document: dict[str, Any]) -> bool:
    """Whether a JSON object is a Foundry scene, sound or not."""
    return "width" in document and ("walls" in document or "grid" in document)


def read_scene(document: dict[str, Any], grid_ft: float | None, floor: str | None) -> Found:
    """The walls and doors that stop a body, on the ground floor or on the one that is named."""
    scene = shaped(document, Scene, "Foundry scene")
    notes: list[str] = []
    routine: list[str] = []
    grid = scene.whole_grid()
    if grid_ft is None:
        grid_ft = _square_ft(grid, notes, routine)
    unit_ft = grid_ft / grid.distance if grid.distance and grid.distance > 0 else 1
    walls = [(wall, wall.span(unit_ft)) for wall in scene.walls or ()]
    floors = all_floors(scene.listed_floors(unit_ft), {span for _, span in walls})
    here = chosen(floors, floor, scene.initial_level)
    walls = _solid(_walls_on(here, floors, walls, notes), notes, routine)
    _note_grid(grid, notes)
    left, top = _picture_corner(scene, grid.size)

    def place(x: float, y: float) -> Point:
        return (x - left) / grid.size, (y - top) / grid.size

    segments = [
        Wall(
            start=place(*wall.c[:2]),
            end=place(*wall.c[2:]),
            kind="door" if wall.door else "window" if wall.is_window else "wall",
            open=bool(wall.door) and wall.ds == _OPEN,
            secret=wall.door == _SECRET_DOOR,
            bottom_ft=here.bottom_of(span),
            top_ft=here.top_of(span),
        )
        for wall, span in walls
    ]
    squares = scene.width / grid.size, scene.height / grid.size
    layout = scaled_map(squares, segments, grid_ft, embedded_picture(scene.picture_on(here), notes))
    if len(floors) > 1:
        layout = replace(layout, floors=tuple(each.name for each in floors), floor=here.name)
    return Found(map=layout, notes=tuple(notes), routine_notes=tuple(routine))


def _walls_on(
    here: Floor, floors: list[Floor], walls: list[_Standing], notes: list[str]
) -> list[_Standing]:
    kept = [
        (wall, span)
        for wall, span in walls
        if (here.id in wall.levels if here.id and wall.levels else here.holds(span))
    ]
    elsewhere = counted(len(walls) - len(kept), "wall")
    if len(floors) > 1:
        others = listed((quoted(floor.name) for floor in floors if floor != here), "or")
        notes.append(
            f"Only the floor {quoted(here.name)} was read, leaving out {elsewhere}. "
            f"To play on {others}, choose that floor when you import."
        )
    elif len(kept) < len(walls):
        notes.append(f"Left out for lying above or below the floor: {elsewhere}.")
    return kept


def _solid(walls: list[_Standing], notes: list[str], routine: list[str]) -> list[_Standing]:
    solid = [(wall, span) for wall, span in walls if wall.move != 0]
    if passable := len(walls) - len(solid):
        routine.append(f"Left out for not blocking movement: {counted(passable, 'wall')}.")
    if one_way := sum(bool(wall.dir) for wall, _ in solid):
        notes.append(f"{counted(one_way, 'one-way wall')} will stop a body from either side.")
    if windows := sum(wall.is_window for wall, _ in solid):
        notes.append(
            f"Read as windows, which give way, for letting sight through: "
            f"{counted(windows, 'wall')}. Change any that is a railing or an unseen barrier."
        )
    if secret := sum(wall.door == _SECRET_DOOR for wall, _ in solid):
        routine.append(
            f"Shown to the players as wall until open: {counted(secret, 'secret door')}."
        )
    if not solid:
        notes.append("The scene has no walls, so nothing on it stops a flight.")
    return solid


def _note_grid(grid: Grid, notes: list[str]) -> None:
    if grid.type == GRIDLESS:
        notes.append("The scene has no grid, and was given squares at its own scale.")
    elif grid.type not in (SQUARE, None):
        notes.append(
            "The scene's hexes were replaced by squares of the same width. "
            "Its walls may sit a little off the picture."
        )


def _picture_corner(scene: Scene, square_px: float) -> Point:
    """Walls are measured on a canvas that pads the picture with whole squares."""
    padding = 0.25 if scene.padding is None else scene.padding  # Once fixed, and then not saved.
    background = scene.background or Background()
    shift_x = scene.shift_x or background.offset_x or 0
    shift_y = scene.shift_y or background.offset_y or 0
    # Foundry multiplies by the reciprocal, whose last bit can add a whole square.
    per_px = 1 / square_px
    return (
        ceil(scene.width * padding * per_px) * square_px - shift_x,
        ceil(scene.height * padding * per_px) * square_px - shift_y,
    )


def _square_ft(grid: Grid, notes: list[str], routine: list[str]) -> float:
    scale = quoted(f"{grid.distance or 0:.10g} {grid.units or ''}".strip())
    feet = round((grid.distance or 0) * (feet_in(grid.units or "") or 0), 3)
    if feet <= 0:
        notes.append(
            f"The scene's scale, {scale}, is no length that we know, "
            f"so a square is taken as {USUAL_GRID_FT} ft."
        )
        return USUAL_GRID_FT
    if feet != grid.distance:
        routine.append(f"A square is {scale}, which is {feet:.10g} ft.")
    return feet
