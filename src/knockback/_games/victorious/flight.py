"""V6, V7, V13 and V14: what a thrown character strikes."""

from math import inf

from msgspec import Struct

from knockback._engine.course import Course, InTheWay
from knockback._engine.course_checks import check_toughness
from knockback._engine.dice import parse_dice
from knockback._engine.events import Emit, Event, Moved, Spilled, Struck
from knockback._engine.people import GM, Person
from knockback._engine.questions import Ask, Next, Reported, Total
from knockback._engine.request import roll_key
from knockback._games.victorious.damage import Declared, hurt
from knockback._games.victorious.request import Request
from knockback._games.victorious.state import State
from knockback._space.materials import toughness_of
from knockback._space.things import Thing


class Route(Struct, frozen=True):
    travelled_ft: float
    struck: list[Struck]


class Smash(Struck, frozen=True):
    """`cost_ft` is endless for what cannot break."""

    cost_ft: float


class Debris(Event, frozen=True):
    struck: Struck
    amount: int | None


class Routes(dict[int, Route]):
    """The route of a throw of each length up to `reach_ft`. The course is traced once for all."""

    def __init__(self, request: Request, reach_ft: int) -> None:
        self._options = request.options
        if request.options.breakthrough:
            check_toughness(request, toughness_of)
        self.course = Course(request, reach_ft, self._hardness)
        self[0] = Route(0, [])

    def __missing__(self, distance_ft: int) -> Route:
        self[distance_ft] = route = self._route(distance_ft)
        return route

    def _hardness(self, thing: Thing) -> tuple[bool, int | None]:
        return not thing.gives_way, toughness_of(thing) if self._options.breakthrough else 0

    def _route(self, end_ft: float) -> Route:
        """V7: the first obstacle that neither gives way nor breaks ends it."""
        struck: list[Struck] = []
        for number, obstacle in enumerate(self.course.obstacles, 1):
            if obstacle.at_ft > end_ft:
                break
            cost_ft = self._cost_ft(obstacle)
            broke = obstacle.thing.gives_way or round(end_ft - obstacle.at_ft, 9) > cost_ft
            struck.append(Smash(number, obstacle, broke, None, cost_ft))
            if not broke:
                return Route(obstacle.at_ft, struck)
            end_ft -= max(0, cost_ft)
        return Route(end_ft, struck)

    def _cost_ft(self, obstacle: InTheWay) -> float:
        """V13: the flight that breaking it takes."""
        if obstacle.thing.gives_way:
            return 0
        breakable = self._options.breakthrough and not (obstacle.creature or obstacle.unbreakable)
        toughness = toughness_of(obstacle.thing) if breakable else None
        return inf if toughness is None else self._options.feet_per_point * toughness


def fly(routes: Routes, state: State, emit: Emit) -> State:
    if state.distance_ft:
        emit(Moved(state.distance_ft, routes[state.distance_ft].travelled_ft, routes.course))
    return state


def strike(hit: Declared, routes: Routes, index: int, state: State, emit: Emit) -> Next[State]:
    """V7, V14: debris is rolled and reported, and hurts the thrown only if the table says so."""
    hurts = hit.request.options.debris_hurts_thrown
    reached = routes[state.distance_ft].struck
    if index >= len(reached):
        return state
    emit(struck := reached[index])
    label, debris = struck.obstacle.label, struck.obstacle.thing.debris
    key = roll_key("debris", struck.number)

    def reported(amount: int | None) -> State:
        emit(Debris(struck, amount := amount and max(0, amount)))
        if amount is not None and isinstance(label, Person):
            emit(Spilled(label, key, amount))
        return (
            hurt(hit.target, hit.request.target, amount, state, emit, "V14")
            if amount and hurts
            else state
        )

    if debris is None:
        return reported(None)
    dice = parse_dice(debris)
    if not dice.sides:
        return reported(dice.low)
    return Ask(
        (Total if hurts else Reported)(key, GM, ("debris damage for ", label), dice), reported
    )
