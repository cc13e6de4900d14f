"""M25-M27, M30, M31 and M41-M43: the path of a hit. No die changes it, so previews share it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Course, InTheWay
from knockback._engine.events import Moved, Struck
from knockback._engine.narration import Terms
from knockback._errors import KnockbackError
from knockback._games.mm3.combat.state import conditions_after, state_of
from knockback._games.mm3.knockback.distance import Plan, Scale, throw_of
from knockback._games.mm3.request import Character, Request
from knockback._space import materials
from knockback._space.things import Thing
from knockback._text.units import plain_number


class KnockedBack(Moved, frozen=True, kw_only=True):
    """`scale` is how the difference was read, or why there was nowhere to go."""

    scale: Scale | Literal["at the origin"]
    mass: Terms


class Collision(Struck, frozen=True):
    """`end_ft` is where the flight would end after it."""

    rank: int
    toughness: int
    difference: int
    end_ft: float
    bystander_rank: int | None


class Route(Struct, frozen=True):
    """`difference` is what is left of it at the end."""

    travelled_ft: float
    collisions: tuple[Collision, ...] = ()
    difference: int = 0
    stumbled_into: InTheWay | None = None
    at_the_edge: bool = False


def toughness_of(thing: Thing) -> int:
    """M27: every obstacle needs one."""
    if (toughness := materials.toughness_of(thing)) is None:
        raise KnockbackError("This obstacle needs a toughness, or a material such as stone.")
    return toughness


def course_of(request: Request, plan: Plan) -> Course:
    return Course(request, plan.distance_ft, _hardness, request.choices.direction)


def route_of(request: Request, plan: Plan, course: Course) -> Route:
    if plan.difference is None or not plan.distance_ft:
        return Route(0)
    if plan.effect == "stumble":
        return _stumble(request.target, course, plan.distance_ft)
    route = _flight(request, course.obstacles, plan.difference, plan.distance_ft)
    if course.direction == "down":  # M43
        return replace(route, travelled_ft=min(route.travelled_ft, course.start.altitude_ft))
    return route


def _stumble(target: Character, course: Course, length_ft: float) -> Route:
    """M25, M42, M43."""
    if course.direction != "away":
        return Route(0)
    stop = course.obstacles[0] if course.obstacles else None
    route = Route(stop.at_ft if stop else length_ft, stumbled_into=stop)
    is_aloft = target.clinging or "airborne" in conditions_after(state_of(target))
    if not is_aloft and (drop_ft := course.first_drop_ft()) <= length_ft:
        short_ft = plain_number(round(max(0, drop_ft - 1), 3))
        return Route(short_ft, at_the_edge=True) if short_ft < route.travelled_ft else route
    return route


def _bystander_rank(request: Request, difference: int, impact_rank: int) -> int | None:
    """M65: a flying prop always hurts whom it strikes. M31: a body, if the table says so."""
    if request.target.as_prop:
        return max(0, min(difference, request.target.toughness))
    return impact_rank if request.options.bystander_damage else None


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
        breakable = options.breakthrough and not (obstacle.creature or obstacle.unbreakable)
        if not broke and breakable and difference > toughness:
            broke = True  # M30
            difference -= max(0, toughness)
            _, onward_ft = throw_of(request, difference)
            # Rounding keeps binary noise out of sums such as 11.878 + 30.
            end_ft = min(end_ft, plain_number(round(obstacle.at_ft + onward_ft, 9)))
        if not broke:
            end_ft = obstacle.at_ft
        bystander_rank = _bystander_rank(request, arriving, rank) if obstacle.creature else None
        collisions.append(
            Collision(number, obstacle, broke, rank, toughness, arriving, end_ft, bystander_rank)
        )
        if not broke:
            break
    return Route(end_ft, tuple(collisions), difference)
