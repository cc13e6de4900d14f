"""A rule that takes several steps: a hit, a fall, the end of a turn."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from knockback._engine.events import Emit, Event
from knockback._engine.questions import Next


class Progress(Hashable, Protocol):
    """The small immutable state that passes from stage to stage. Events never go into it."""

    @property
    def over(self) -> bool:
        """Whether the remaining stages are skipped."""


P = TypeVar("P", bound=Progress)

Stage: TypeAlias = Callable[[P, Emit], Next[P]]


class Procedure(Struct, Generic[P], frozen=True):
    """It can be played, weighed or outlined, any number of times.

    `conclude` says what the last state means for the sheets. Odds never pay for it.
    """

    start: P
    stages: Sequence[Stage[P]]
    conclude: Callable[[P], Iterable[Event]] = lambda state: ()


class Stateless(Struct, frozen=True):
    """The state of a procedure whose events say it all."""

    over: bool = False


def certain(*events: Event) -> Procedure[Stateless]:
    """A procedure that needs no die."""
    return Procedure(Stateless(), (), lambda state: events)
