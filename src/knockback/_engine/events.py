"""What happened, as data. These are the events that a fight understands, whatever the game.

A game adds events of its own, which only its own wording reads.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from msgspec import Struct

from knockback._engine.course import Course, InTheWay
from knockback._engine.people import Person, Phrase
from knockback._engine.questions import Choice, Roll, Rolled
from knockback._engine.request import Sheet
from knockback._space.line import Point
from knockback._space.things import Terrain

Cost = Literal["standard", "move", "minor", "free"]
"""A minor action takes time, but is neither the turn's attack nor its move."""


class Event(Struct, frozen=True, gc=False):
    pass


Emit = Callable[[Event], None]

IGNORE: Emit = deque[Event](maxlen=0).append


class DieRolled(Event, frozen=True):
    question: Roll
    rolled: Rolled


class Chose(Event, frozen=True):
    """A choice was open, whether it was asked or made beforehand."""

    question: Choice
    value: str


class Missed(Event, frozen=True):
    pass


class Struck(Event, frozen=True):
    """A flight meets its `number`th obstacle. `rank` says how hard, in a game that has one."""

    number: int
    obstacle: InTheWay
    broke: bool
    rank: int | None


class Moved(Event, frozen=True):
    """`distance_ft` is how far it would have gone with nothing in the way."""

    distance_ft: float
    travelled_ft: float
    course: Course
    stumbles: bool = False


class Fell(Event, frozen=True):
    who: Person
    height_ft: float
    onto: Terrain


class SetDown(Event, frozen=True):
    """A fight has put the figure in a square, which may be short of where its flight ended."""

    at: Point


class Spilled(Event, frozen=True):
    """Harm for someone besides the target. A single ruling reports it, and a fight applies it."""

    onto: Person
    key: str
    amount: int


class Became(Event, frozen=True):
    """Someone's sheet afterwards."""

    who: Person
    sheet: Sheet


class Did(Event, frozen=True):
    """An action other than an attack was taken. `deed` is its headline."""

    deed: Phrase


class Checked(Event, frozen=True):
    """A check that the table called for is over. With nothing to beat, `passed` is None."""

    passed: bool | None


class Granted(Event, frozen=True):
    """Whoever acts has one more action this turn."""


E = TypeVar("E", bound=Event)


def every(kind: type[E], events: Iterable[Any]) -> list[E]:
    return [*filter(kind.__instancecheck__, events)]  # `isinstance` looks it up for each Struct


def first(kind: type[E], events: Iterable[Any]) -> E | None:
    return next(filter(kind.__instancecheck__, events), None)
