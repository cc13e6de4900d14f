"""Universal VTT maps, from Dungeondraft, Dungeon Alchemist and Arkenforge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Any

from msgspec import Struct

from knockback._engine.found import Found
from knockback._importers.maps.floors import Floor, chosen
from knockback._importers.maps.picture import embedded_picture
from knockback._importers.maps.plan import (
    SAME_POINT,
    USUAL_GRID_FT,
    Number,
    Positive,
    scaled_map,
    shaped,
)
from knockback._importers.maps.portals import single_portals
from knockback._schema.fields import Point
from knockback._space.things import Wall, WallKind
from knockback._text.names import listed
from knockback._text.units import counted

# All in squares.
_EDGE_MARGIN = 0.25  # Outer walls are often drawn a little off the picture.
_SMALLEST_ROOM = 3


class _Spot(Struct, gc=False):
    x: Number
    y: Number


class _Extent(Struct):
    x: Positive
    y: Positive


class _Resolution(Struct):
    map_size: _Extent
    map_origin: _Spot | None = None


class _Portal(Struct):
    # Arkenforge's `position` is not a place, so only the bounds can be trusted.
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _Map(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    software: str | None = None

    def place(self, spot: _Spot) -> Point:
        origin = self.resolution.map_origin
        return (spot.x - origin.x, spot.y - origin.y) if origin else (spot.x, spot.y)


def is_uvtt(document: dict[str, Any]) -> bool:
    """Whether a JSON object is a Universal VTT map, sound or not."""
    resolution = document.get("resolution")
    return "line_of_sight" in document or (
        isinstance(resolution, dict) and "map_size" in resolution
    )


def read_uvtt(document: dict[str, Any], grid_ft: float | None, floor: str | None) -> Found:
    """The map with its picture, and the walls, objects, doors and windows that lie on it."""
    source = shaped(document, _Map, "Universal VTT map")
    chosen([Floor()], floor)  # It has only one, and refuses any other.
    notes: list[str] = []
    routine: list[str] = []
    if grid_ft is None:
        grid_ft = USUAL_GRID_FT
        notes.append(f"The file gives no scale, so a square is taken as {grid_ft} ft.")
    size = source.resolution.map_size.x, source.resolution.map_size.y
    segments = _cropped([*_lines(source, notes), *_portals(source, routine)], size, routine)
    if windows := sum(segment.kind == "window" for segment in segments):
        notes.append(
            f"The file does not tell an open door from a window: {counted(windows, 'opening')} "
            "became glass, which gives way."
        )
    if posts := sum(segment.start == segment.end for segment in segments):
        routine.append(f"Kept as posts: {counted(posts, 'piece')} of no length.")
    if not segments:
        notes.append("The map has no walls, so nothing on it stops a flight.")
    picture = embedded_picture(source.image, notes)
    layout = scaled_map(size, segments, grid_ft, picture)
    return Found(map=layout, notes=tuple(notes), routine_notes=tuple(routine))


def _lines(source: _Map, notes: list[str]) -> Iterator[Wall]:
    objects = source.objects_line_of_sight or []
    # Arkenforge lists its walls among the objects. Doors with no wall to sit in show the same.
    from_arkenforge = "arkenforge" in (source.software or "").casefold()
    mixed = objects and (from_arkenforge or (source.portals and not source.line_of_sight))
    if mixed:
        notes.append(
            "The file lists walls and furniture together: small closed shapes were taken as "
            "furniture, and the rest as walls."
        )
    for line in source.line_of_sight or ():
        yield from _pieces(source, line, "wall")
    for line in objects:
        is_wall = mixed and not _is_furniture([*map(source.place, line)])
        yield from _pieces(source, line, "wall" if is_wall else "object")


def _pieces(source: _Map, line: Sequence[_Spot], kind: WallKind) -> Iterator[Wall]:
    return (
        Wall(start=start, end=end, kind=kind) for start, end in pairwise(map(source.place, line))
    )


def _is_furniture(points: list[Point]) -> bool:
    if not points or dist(points[0], points[-1]) > SAME_POINT:
        return False
    axes = [x for x, _ in points], [y for _, y in points]
    return any(max(axis) - min(axis) < _SMALLEST_ROOM for axis in axes)


def _portals(source: _Map, routine: list[str]) -> list[Wall]:
    drawn = [
        piece
        for portal in source.portals or ()
        for piece in _pieces(source, portal.bounds, "door" if portal.closed else "window")
    ]
    portals = single_portals(drawn)
    if extra := len(drawn) - len(portals):
        routine.append(f"Left out for framing or outlining a door: {counted(extra, 'line')}.")
    return portals


def _cropped(segments: list[Wall], size: Point, routine: list[str]) -> list[Wall]:
    """Those that touch the picture: a cropped export keeps the walls of the whole map."""
    kept: list[Wall] = []
    outside: Counter[str] = Counter()
    for segment in segments:
        if _touches_picture(segment, size):
            kept.append(segment)
        else:
            outside[segment.kind] += 1
    if outside:
        dropped = listed(counted(count, f"{kind} piece") for kind, count in outside.items())
        routine.append(f"Left out for lying outside the picture: {dropped}.")
    return kept


def _touches_picture(segment: Wall, size: Point) -> bool:
    """Narrow the share of the segment that lies within each axis, and see if any is left."""
    enters, leaves = 0.0, 1.0
    for start, end, extent in zip(segment.start, segment.end, size, strict=True):
        low, high = -_EDGE_MARGIN - start, extent + _EDGE_MARGIN - start
        if run := end - start:
            first, last = sorted((low / run, high / run))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            return False
    return enters <= leaves
