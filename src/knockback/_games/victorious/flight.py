"""V6 and V7: what a thrown character strikes."""

from msgspec import Struct

from knockback._engine.course import InTheWay, course, line_of_flight
from knockback._engine.dice import parse_dice
from knockback._engine.events import Emit, Event, Moved, Spilled, Struck
from knockback._engine.people import GM, Person
from knockback._engine.questions import Ask, Next, Reported
from knockback._engine.request import roll_key
from knockback._games.victorious.request import Request
from knockback._games.victorious.state import State


class Route(Struct, frozen=True):
    travelled_ft: float
    struck: list[Struck]


class Debris(Event, frozen=True):
    struck: Struck
    amount: int | None


class Routes(dict[int, Route]):
    """The route of a throw of each length up to `reach_ft`. The course is traced once for all."""

    def __init__(self, request: Request, reach_ft: int) -> None:
        self.line = line_of_flight(request.scene) if request.scene else None
        self._ahead = (
            course(request, reach_ft, lambda thing: not thing.gives_way) if reach_ft else []
        )
        self[0] = Route(0, [])

    def __missing__(self, distance_ft: int) -> Route:
        self[distance_ft] = route = _route(self._ahead, distance_ft)
        return route


def _route(ahead: list[InTheWay], end_ft: float) -> Route:
    """V7: the first obstacle that does not give way ends it."""
    struck = []
    for number, obstacle in enumerate(ahead, 1):
        if obstacle.at_ft > end_ft:
            break
        struck.append(Struck(number, obstacle, obstacle.thing.gives_way, None))
        if not obstacle.thing.gives_way:
            return Route(obstacle.at_ft, struck)
    return Route(end_ft, struck)


def fly(routes: Routes, state: State, emit: Emit) -> State:
    emit(Moved(state.distance_ft, routes[state.distance_ft].travelled_ft, routes.line))
    return state


def strike(routes: Routes, index: int, state: State, emit: Emit) -> Next[State]:
    """V7: debris is rolled and reported, and never changes the one who is thrown."""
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
        return state

    if debris is None:
        return reported(None)
    dice = parse_dice(debris)
    if not dice.sides:
        return reported(dice.low)
    return Ask(Reported(key, GM, ("debris damage for ", label), dice), reported)
