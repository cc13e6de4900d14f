"""M25-M27, M30 and M31: the path of a hit. No die changes it, so previews share it."""

from msgspec import Struct

from knockback._engine.course import InTheWay, course, placed_things
from knockback._errors import KnockbackError
from knockback._games.mm3.plan import Plan, is_extreme, throw_of
from knockback._games.mm3.request import Request
from knockback._games.mm3.tables import material_toughness
from knockback._space.things import Thing, Wall, WallKind
from knockback._text.units import plain_number

TOUGHNESS_BY_KIND: dict[WallKind, int] = {"wall": 8, "door": 4, "window": 1, "object": 3}


class Collision(Struct, frozen=True):
    """The `number`th obstacle of a flight. `end_ft` is where the flight would end after it."""

    number: int
    obstacle: InTheWay
    toughness: int
    difference: int
    rank: int
    broke: bool
    end_ft: float
    bystander_rank: int | None


class Path(Struct, frozen=True):
    travelled_ft: float
    collisions: tuple[Collision, ...] = ()
    stumbled_into: InTheWay | None = None


def toughness_of(thing: Thing) -> int:
    """M27, M40: as given, or from its material, or from the kind of wall."""
    if thing.material is not None:
        if thing.toughness is not None:
            raise KnockbackError("Give either a toughness or a material, not both.")
        return material_toughness(thing.material, thing.thickness_in)
    if thing.toughness is not None:
        return thing.toughness
    if isinstance(thing, Wall):
        return TOUGHNESS_BY_KIND[thing.kind]
    raise KnockbackError("This obstacle needs a toughness, or a material such as stone.")


def check_toughness(request: Request) -> None:
    for place, things in placed_things(request):
        if place == "scene.walls" and {thing.material for thing in things} == {None}:
            continue  # their kinds stand in, and a map may have 50,000
        for index, thing in enumerate(things):
            try:
                toughness_of(thing)
            except KnockbackError as error:
                name = "toughness" if thing.material is None else "material"
                raise KnockbackError(error.message, f"{place}[{index}].{name}") from None


def path_of(request: Request, plan: Plan) -> Path:
    if plan.difference is None or plan.effect == "none":
        return Path(0)
    ahead = course(request, plan.distance_ft, _hardness)
    if plan.effect == "stumble":  # M25
        return Path(ahead[0].at_ft, (), ahead[0]) if ahead else Path(plan.distance_ft)
    return _flight(request, ahead, plan.difference, plan.distance_ft)


def _hardness(thing: Thing) -> tuple[bool, int]:
    return not thing.gives_way, toughness_of(thing)


def _flight(request: Request, ahead: list[InTheWay], difference: int, end_ft: float) -> Path:
    options = request.options
    collisions: list[Collision] = []
    for number, obstacle in enumerate(ahead, 1):
        if obstacle.at_ft > end_ft:
            break
        toughness, arriving = toughness_of(obstacle.thing), difference
        rank = max(0, min(difference, toughness))  # M26
        broke = obstacle.thing.gives_way  # M27
        if not broke and options.breakthrough and not obstacle.creature and difference > toughness:
            broke = True  # M30
            difference -= max(0, toughness)
            _, onward_ft = throw_of(difference, is_extreme(request))
            # Rounding keeps binary noise out of sums such as 11.878 + 30.
            end_ft = min(end_ft, plain_number(round(obstacle.at_ft + onward_ft, 9)))
        if not broke:
            end_ft = obstacle.at_ft
        bystander_rank = rank if options.bystander_damage and obstacle.creature else None  # M31
        collisions.append(
            Collision(number, obstacle, toughness, arriving, rank, broke, end_ft, bystander_rank)
        )
        if not broke:
            break
    return Path(end_ft, tuple(collisions))
