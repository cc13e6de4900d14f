"""A declared hit: all that no die changes, worked out once."""

from msgspec.structs import replace

from knockback._engine.course import Course
from knockback._engine.course_checks import check_toughness
from knockback._engine.events import Event
from knockback._engine.people import Person
from knockback._engine.request import people_of
from knockback._games.mm3.combat.lingering import let_go
from knockback._games.mm3.hit.legality import check_declaration
from knockback._games.mm3.knockback.distance import Plan, plan_of
from knockback._games.mm3.knockback.flight import Route, course_of, route_of, toughness_of
from knockback._games.mm3.request import Request


class Declared(Event, frozen=True):
    request: Request
    attacker: Person
    target: Person
    plan: Plan
    course: Course
    route: Route


def declare(request: Request) -> Declared:
    """Raises if the hit is against the rules."""
    check_declaration(request)
    check_toughness(request, toughness_of)
    if request.choices.hurl:  # M57: the throw lets go
        request = replace(request, target=let_go(request.target, request.attacker.id))
    plan = plan_of(request)
    course = course_of(request, plan)
    if request.scene and course.direction == "away" and course.line is None:
        plan = replace(plan, effect="none", distance_ft=0)  # M53: at an area's very origin
    return Declared(request, *people_of(request), plan, course, route_of(request, plan, course))
