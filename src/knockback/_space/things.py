"""What can stand in the way of a flight, with a map or without."""

from typing import Annotated, Literal

from msgspec import Meta, field

from knockback._schema.fields import Id, Name, Notation, Point, Points, Rank, Record, Size, about

OBSTACLE_LIMIT = 100
WALL_LIMIT = 50_000
CREATURE_LIMIT = 1_000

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


class Wall(Thing, kw_only=True, frozen=True):
    """A straight piece of wall on a map. In JSON, `start` and `end` are `from` and `to`."""

    start: Point = field(name="from")
    end: Point = field(name="to")
    kind: Annotated[WallKind, about("Kind", "Decides its Toughness if nothing else does.")] = "wall"
    open: Annotated[bool, about("Open", "An open one is not there.")] = False
    secret: Annotated[bool, about("Secret", "Players see a wall until this door is open.")] = False
    id: Id | None = None


class Creature(Thing, kw_only=True, frozen=True):
    """A bystander on a map."""

    at: Point
    size_ft: Size = 5
    creature: bool = True
    id: Id | None = None


class Scene(Record, kw_only=True, frozen=True):
    """Where everyone stands, in feet: x to the right and y downward."""

    attacker_at: Point
    target_at: Point
    target_size_ft: Size = 5
    toward: Point | None = None
    walls: Annotated[tuple[Wall, ...], Meta(max_length=WALL_LIMIT)] = ()
    creatures: Annotated[tuple[Creature, ...], Meta(max_length=CREATURE_LIMIT)] = ()


Obstacles = Annotated[tuple[Obstacle, ...], Meta(max_length=OBSTACLE_LIMIT)]
