"""Props: a car, a crate or a lamp post, which stands on the map as a rectangle."""

from functools import cached_property, lru_cache
from math import cos, dist, hypot, radians, sin
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from knockback._schema.fields import Count, Id, Name, Point, Rank, Record, about
from knockback._space.line import Line, crosses, distance_to_segment
from knockback._space.polygons import edges, holds
from knockback._space.things import Wall
from knockback._text.names import printable

PROP_LIMIT = 2_000

PropState = Literal["whole", "broken", "destroyed"]
_Side = Annotated[float, Meta(ge=0.5, le=500)]


class Prop(Record, kw_only=True, frozen=True, cache_hash=True, dict=True):
    """`at` is its centre. One that is `held_by` someone is in nobody's way."""

    id: Id = 0
    kind: Name
    name: Annotated[Name, about("Name", "What to call it, such as taxi.")]
    at: Point = (0, 0)
    mass: Annotated[Rank, about("Mass", "A rank: a person is 2, and a car 6.")]
    toughness: Annotated[Rank, about("Toughness", "Against blows, and as an obstacle.")]
    anchored: Annotated[bool, about("Anchored", "It stays put until it is broken.")] = False
    state: Annotated[PropState, about("State", "Wreckage stops nobody.")] = "whole"
    dents: Annotated[Count, about("Dents", "-1 each on its checks.", rare=True)] = 0
    size_ft: Annotated[_Side, about("Length (ft)", "Its longer side.", rare=True)]
    width_ft: Annotated[_Side, about("Width (ft)", "Its shorter side.", rare=True)]
    height_ft: Annotated[_Side, about("Height (ft)", "A throw clears 3 ft.", rare=True)]
    turn_deg: Annotated[
        float, Meta(ge=-360, le=360), about("Turned", "Degrees, clockwise.", rare=True)
    ] = 0
    held_by: Id | None = None

    @property
    def called(self) -> str:
        """`the taxi`; but a name with a capital or an article stands as it is."""
        name = printable(self.name)
        is_plain = name[:1].islower() and not name.startswith(("the ", "a ", "an "))
        return f"the {name}" if is_plain else name

    @property
    def is_in_the_way(self) -> bool:
        return self.state != "destroyed" and self.held_by is None

    @cached_property
    def radius_ft(self) -> float:
        """Of the circle through its corners."""
        return hypot(self.size_ft, self.width_ft) / 2

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        turn = radians(self.turn_deg)
        axis = Line(self.at, cos(turn), sin(turn))
        points = (
            axis.point(ahead * self.size_ft / 2, aside * self.width_ft / 2)
            for ahead, aside in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        )
        return tuple((round(x, 3), round(y, 3)) for x, y in points)

    def walls(self, base_ft: float) -> tuple[Wall, ...]:
        """Its four sides, which is how a flight meets it. They share its id."""
        return _sides(self, base_ft)

    def gap_ft(self, point: Point) -> float:
        """0 for a point inside it."""
        if holds(corners := self.corners, point):
            return 0
        return min(distance_to_segment(point, *edge) for edge in edges(corners))

    def width_across(self, line: Line) -> float:
        asides = [line.local(corner)[1] for corner in self.corners]
        return round(max(asides) - min(asides), 3)

    def cuts(self, start: Point, end: Point) -> bool:
        """Whether a segment runs into it. Touching its side is not enough."""
        inner = self._shrunk().corners
        return holds(inner, start) or any(crosses(start, end, *edge) for edge in edges(inner))

    def overlaps(self, other: "Prop") -> bool:
        return dist(self.at, other.at) < self.radius_ft + other.radius_ft and (
            holds(other.corners, self.at) or any(self.cuts(*edge) for edge in edges(other.corners))
        )

    def _shrunk(self) -> "Prop":
        return replace(self, size_ft=self.size_ft - 0.02, width_ft=self.width_ft - 0.02)


@lru_cache(maxsize=PROP_LIMIT)
def _sides(prop: Prop, base_ft: float) -> tuple[Wall, ...]:
    return tuple(
        Wall(
            id=prop.id,
            name=prop.called,
            kind="object",
            start=start,
            end=end,
            toughness=prop.toughness,
            top_ft=base_ft + prop.height_ft,
        )
        for start, end in edges(prop.corners)
    )


def _prop(
    kind: str, size: tuple[float, float, float], mass: int, toughness: int, anchored: bool = False
) -> Prop:
    length_ft, width_ft, height_ft = size
    return Prop(
        kind=kind,
        name=kind.replace("_", " "),
        mass=mass,
        toughness=toughness,
        anchored=anchored,
        size_ft=length_ft,
        width_ft=width_ft,
        height_ft=height_ft,
    )


PALETTE = {
    prop.kind: prop
    for prop in (
        _prop("car", (14, 6, 5), mass=6, toughness=8),
        _prop("van", (17, 7, 8), mass=7, toughness=8),
        _prop("bus", (35, 8, 10), mass=9, toughness=9),
        _prop("carriage", (12, 6, 8), mass=5, toughness=5),
        _prop("dumpster", (6, 4, 5), mass=4, toughness=7),
        _prop("crate", (4, 4, 4), mass=2, toughness=3),
        _prop("barrel", (3, 3, 4), mass=3, toughness=5),
        _prop("bench", (6, 2, 4), mass=1, toughness=4),
        _prop("lamp_post", (2, 2, 15), mass=3, toughness=7, anchored=True),
        _prop("hydrant", (2, 2, 4), mass=2, toughness=8, anchored=True),
        _prop("tree", (4, 4, 25), mass=6, toughness=6, anchored=True),
        _prop("pillar", (3, 3, 15), mass=8, toughness=10, anchored=True),
    )
}
