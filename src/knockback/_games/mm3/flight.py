"""M25-M27, M30 and M31: the path of a hit. No die changes it, so previews share it."""

from msgspec import Struct

from knockback._engine.course import InTheWay, course
from knockback._engine.events import Struck
from knockback._errors import KnockbackError
from knockback._games.mm3.plan import Plan, throw_of
from knockback._games.mm3.request import Request
from knockback._space import materials
from knockback._space.things import Thing
from knockback._text.units import plain_number


class Collision(Struck, frozen=True):
    """`end_ft` is where the flight would end after it."""

    rank: int
    toughness: int
    difference: int
    end_ft: float
    bystander_rank: int | None


class Route(Struct, frozen=True):
    travelled_ft: float
    collisions: tuple[Collision, ...] = ()
    stumbled_into: InTheWay | None = None


def toughness_of(thing: Thing) -> int:
    """M27: every obstacle needs one."""
    if (toughness := materials.toughness_of(thing)) is None:
        raise KnockbackError("This obstacle needs a toughness, or a material such as stone.")
    return toughness


def route_of(request: Request, plan: Plan) -> Route:
    if plan.difference is None or not plan.distance_ft:
        return Route(0)
    ahead = course(request, plan.distance_ft, _hardness)
    if plan.effect == "stumble":  # M25
        return Route(ahead[0].at_ft, (), ahead[0]) if ahead else Route(plan.distance_ft)
    return _flight(request, ahead, plan.difference, plan.distance_ft)


def _hardness(thing: Thing) -> tuple[bool, int]:
    return not thing.gives_way, toughness_of(thing)


def _flight(request: Request, ahead: list[InTheWay], difference: int, end_ft: float) -> Route:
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
            _, onward_ft = throw_of(request, difference)
            # Rounding keeps binary noise out of sums such as 11.878 + 30.
            end_ft = min(end_ft, plain_number(round(obstacle.at_ft + onward_ft, 9)))
        if not broke:
            end_ft = obstacle.at_ft
        bystander_rank = rank if options.bystander_damage and obstacle.creature else None  # M31
        collisions.append(
            Collision(number, obstacle, broke, rank, toughness, arriving, end_ft, bystander_rank)
        )
        if not broke:
            break
    return Route(end_ft, tuple(collisions))
