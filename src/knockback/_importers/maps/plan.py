"""What the map formats share: a plan measured in squares, and its scaling to feet."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from knockback._engine.found import FoundMap
from knockback._errors import KnockbackError
from knockback._schema.fields import COORDINATE_LIMIT_FT, Point
from knockback._space.things import WALL_LIMIT, Wall
from knockback._text.names import printable, quoted
from knockback._text.units import plain_number

T = TypeVar("T")

USUAL_GRID_FT = 5
SMALLEST_GRID_FT = 0.01
SAME_POINT = 0.001  # In squares.

# Wide enough for any map, and narrow enough to keep infinity and NaN out of the arithmetic.
Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Positive = Annotated[float, Meta(ge=1e-6, le=1e12)]


def shaped(document: dict[str, Any], shape: type[T], title: str) -> T:
    """The parts of another program's file that we read. Its other keys are passed over."""
    try:
        return msgspec.convert(document, shape, strict=False)
    except (msgspec.ValidationError, OverflowError) as error:
        raise KnockbackError(
            f"This {title} is damaged: {printable(str(error)[:200])}. Export it again."
        ) from None


def scaled_map(
    squares: Point, pieces: Sequence[Wall], grid_ft: float, picture: bytes | None
) -> FoundMap:
    """The map in feet, within the limits of a request's scene.

    The `pieces` come in squares, from the picture's top left corner.
    """
    if not SMALLEST_GRID_FT <= grid_ft <= COORDINATE_LIMIT_FT:
        raise KnockbackError(
            f"A square must be from {SMALLEST_GRID_FT} to {COORDINATE_LIMIT_FT:,} ft wide, not "
            f"{quoted(grid_ft)}. Give its true width, such as {USUAL_GRID_FT}.",
            "grid_ft",
        )
    if len(pieces) > WALL_LIMIT:
        raise KnockbackError(
            f"This map has {len(pieces):,} pieces of wall, and the limit is {WALL_LIMIT:,}. "
            "Export a smaller part of it."
        )
    width_ft, height_ft = _in_feet(squares, grid_ft)
    if not (width_ft and height_ft):
        raise KnockbackError("This map has no width or no height. Export it again.")
    walls = tuple(
        replace(
            piece,
            start=_in_feet(piece.start, grid_ft),
            end=_in_feet(piece.end, grid_ft),
            gives_way=piece.kind == "window",
        )
        for piece in pieces
    )
    return FoundMap(width_ft, height_ft, plain_number(round(grid_ft, 3)), walls, picture)


def _in_feet(point: Point, grid_ft: float) -> Point:
    x, y = round(point[0] * grid_ft, 3), round(point[1] * grid_ft, 3)
    if max(abs(x), abs(y)) > COORDINATE_LIMIT_FT:
        raise KnockbackError(
            f"This map reaches past the limit of {COORDINATE_LIMIT_FT:,} ft. "
            "Give a smaller width for its squares, or export a smaller part of it."
        )
    return plain_number(x), plain_number(y)
