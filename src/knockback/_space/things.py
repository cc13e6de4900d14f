"""What can stand in the way of a flight, with a map or without."""

from typing import Annotated, Literal

from msgspec import Meta, field

from knockback._schema.fields import (
    Altitude,
    Coordinate,
    Id,
    Name,
    Notation,
    Point,
    Points,
    Rank,
    Record,
    Size,
    about,
)

OBSTACLE_LIMIT = 100
WALL_LIMIT = 50_000
CREATURE_LIMIT = 1_000
STRETCH_LIMIT = 100
AREA_LIMIT = 1_000
AREA_POINT_LIMIT = 50_000

WallKind = Literal["wall", "door", "window", "object"]


class Thing(Record, kw_only=True, frozen=True, gc=False):
    """What every obstacle has, wherever it stands."""

    name: Annotated[Name | None, about("Name", "What to call it in the ruling.")] = None
    creature: Annotated[bool, about("Creature", "It is alive, and never breaks.")] = False
    gives_way: Annotated[bool, about("Gives way", "The flight goes on through it.")] = False
    debris: Annotated[
        Points | Notation | None, about("Debris", "Victorious: the damage that it takes.")
    ] = None
    toughness: Annotated[Rank | None, about("Toughness", "Instead of a material.")] = None
    material: Annotated[Name | None, about("Material", "Such as glass, wood or stone.")] = None
    thickness_in: Annotated[Size, about("Thickness (in)", "Of the material, in inches.")] = 1


class Obstacle(Thing, kw_only=True, frozen=True):
    """Something in the line of flight, when there is no map."""

    at_ft: Annotated[
        float, Meta(ge=0, le=1e15), about("Distance", "How far behind the target, in feet.")
    ]


class Wall(Thing, kw_only=True, frozen=True, cache_hash=True):
    """A straight piece of wall on a map. In JSON, `start` and `end` are `from` and `to`."""

    start: Point = field(name="from")
    end: Point = field(name="to")
    kind: Annotated[WallKind, about("Kind", "Decides its Toughness if nothing else does.")] = "wall"
    open: Annotated[bool, about("Open", "An open one is not there.")] = False
    top_ft: Annotated[
        Coordinate | None,
        about("Top (ft)", "Its height, like the ground's; none for no end.", rare=True),
    ] = None
    bottom_ft: Annotated[
        Coordinate | None, about("Bottom (ft)", "Where it starts, if things pass under.", rare=True)
    ] = None
    secret: Annotated[bool, about("Secret", "Players see a wall until this door is open.")] = False
    id: Id | None = None


class Creature(Thing, kw_only=True, frozen=True):
    """A bystander on a map."""

    at: Point
    size_ft: Size = 5
    altitude_ft: Altitude = 0
    creature: bool = True
    id: Id | None = None


class Terrain(Record, kw_only=True, frozen=True, gc=False):
    """Ground or water at some height."""

    name: Annotated[Name | None, about("Name", "Such as the roof, or the river.")] = None
    height_ft: Annotated[Coordinate, about("Height (ft)", "Below 0 for a pit or a drop.")] = 0
    kind: Annotated[Literal["ground", "water"], about("Kind", "Water softens a fall.")] = "ground"
    toughness: Annotated[
        Rank | None, about("Toughness", "If none is given, 8; for water, 0.", rare=True)
    ] = None
    fall_modifier: Annotated[
        Rank | None,
        about("Fall modifier", "Added to a fall's rank. If none, 0; for water, -4.", rare=True),
    ] = None


class Stretch(Terrain, kw_only=True, frozen=True):
    """The ground along the line of flight, from here up to the next stretch."""

    from_ft: Annotated[
        float, Meta(ge=0, le=1e15), about("Distance", "How far behind the target, in feet.")
    ]


class Area(Terrain, kw_only=True, frozen=True):
    """Ground inside a polygon. Where areas overlap, the last counts."""

    points: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=AREA_POINT_LIMIT)]
    ceiling_ft: Annotated[
        Coordinate | None, about("Ceiling (ft)", "Its height, like the ground's; none for sky.")
    ] = None
    id: Id | None = None


class Scene(Record, kw_only=True, frozen=True):
    """Where everyone stands, in feet: x to the right and y downward."""

    attacker_at: Point
    target_at: Point
    target_size_ft: Size = 5
    toward: Point | None = None
    walls: Annotated[tuple[Wall, ...], Meta(max_length=WALL_LIMIT)] = ()
    creatures: Annotated[tuple[Creature, ...], Meta(max_length=CREATURE_LIMIT)] = ()
    areas: Annotated[tuple[Area, ...], Meta(max_length=AREA_LIMIT)] = ()


Obstacles = Annotated[tuple[Obstacle, ...], Meta(max_length=OBSTACLE_LIMIT)]
Stretches = Annotated[tuple[Stretch, ...], Meta(max_length=STRETCH_LIMIT)]
