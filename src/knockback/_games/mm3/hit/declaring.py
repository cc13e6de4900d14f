"""A declared hit: all that no die changes, worked out once."""

from typing import Literal

from msgspec.structs import replace

from knockback._engine.course import Course
from knockback._engine.course_checks import check_toughness
from knockback._engine.effects import as_typed
from knockback._engine.events import Event
from knockback._engine.people import Person
from knockback._engine.request import people_of
from knockback._games.mm3.combat.attack import off_guard
from knockback._games.mm3.combat.causes import let_go
from knockback._games.mm3.hit.legality import check_declaration
from knockback._games.mm3.knockback.distance import Plan, Scale, mass_terms, plan_of, scale_of
from knockback._games.mm3.knockback.flight import (
    KnockedBack,
    Route,
    course_of,
    route_of,
    toughness_of,
)
from knockback._games.mm3.request import Request


class Declared(Event, frozen=True):
    request: Request
    attacker: Person
    target: Person
    plan: Plan
    course: Course
    route: Route
    moved: KnockedBack


def declare(request: Request) -> Declared:
    """Raises if the hit is against the rules."""
    check_declaration(request)
    check_toughness(request, toughness_of)
    if request.target.conditions or request.target.effects:
        request = off_guard(replace(request, target=as_typed(request.target)))
    if request.choices.hurl:  # M57: the throw lets go
        request = replace(request, target=let_go(request.target, request.attacker.id))
    plan = plan_of(request)
    course = course_of(request, plan)
    scale: Scale | Literal["at the origin"] = scale_of(request, plan.difference)
    if scale != "none" and request.scene and course.direction == "away" and course.line is None:
        plan, scale = replace(plan, effect="none", distance_ft=0), "at the origin"  # M53
    route = route_of(request, plan, course)
    moved = KnockedBack(
        plan.distance_ft,
        route.travelled_ft,
        course,
        plan.effect != "flight",
        scale=scale,
        mass=mass_terms(request),
    )
    return Declared(request, *people_of(request), plan, course, route, moved)
