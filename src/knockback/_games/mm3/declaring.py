"""A declared hit: all that no die changes, worked out once."""

from knockback._engine.course import check_toughness, line_of_flight
from knockback._engine.events import Emit, Event, Moved
from knockback._engine.people import Person
from knockback._engine.request import people_of
from knockback._games.mm3.attack import check_to_hit
from knockback._games.mm3.flight import Route, route_of, toughness_of
from knockback._games.mm3.plan import Plan, plan_of
from knockback._games.mm3.request import Request
from knockback._games.mm3.state import State


class Declared(Event, frozen=True):
    request: Request
    attacker: Person
    target: Person
    plan: Plan
    route: Route


def declare(request: Request) -> Declared:
    """Raises if the hit is against the rules."""
    plan = plan_of(request)
    check_to_hit(request)
    check_toughness(request, toughness_of)
    return Declared(request, *people_of(request), plan, route_of(request, plan))


def movement_of(hit: Declared) -> Moved:
    scene = hit.request.scene
    return Moved(
        hit.plan.distance_ft, hit.route.travelled_ft, line_of_flight(scene) if scene else None
    )


def telling(event: Event, state: State, emit: Emit) -> State:
    """A stage at which nothing is decided."""
    emit(event)
    return state
