"""What a game makes of a request: one declared hit, ready to be played, weighed or outlined."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from knockback._engine.answers import Needs, Resolved, Step
from knockback._engine.course import Course
from knockback._engine.drivers.outline import Reachable
from knockback._engine.events import Event, Struck
from knockback._engine.odds import Ending
from knockback._engine.procedures import P, Procedure


class Drop(Struct, frozen=True):
    """A fall that a throw can end in. `harm` says what it would do: "Damage 8"."""

    height_ft: float
    harm: str


class Throw(Struct, frozen=True):
    """Where a hit would send the target, for a preview.

    `why` explains a short or absent one, and is `alarming` if the attacker has paid for more.
    """

    label: str
    distance_ft: float
    travelled_ft: float
    struck: Sequence[Struck] = ()
    why: str | None = None
    alarming: bool = False
    fall: Drop | None = None


class Hit(Protocol[P]):
    """All that no die changes has been worked out once, and everything here shares it."""

    procedure: Procedure[P]
    course: Course
    ending: Callable[[P], Ending]  # if a frozen Struct, the odds keep its answers from hit to hit

    def throws(self) -> list[Throw]:
        """Shortest first, and never none."""

    def card(self, stages: list[Reachable]) -> tuple[str, list[Step]]:
        """A headline and steps, from the outline of the procedure."""

    def resolved(self, events: list[Event], **shared: Any) -> Resolved:
        """The answer: the fields that every game has, and the game's own."""

    def needs(self, **shared: Any) -> Needs:
        return Needs(**shared)

    def warnings(self) -> list[str]:
        """What the attacker would want to know before rolling."""
        return []
