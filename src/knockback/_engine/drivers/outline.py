"""All that a procedure can ask and tell, before any die: the makings of a ruling card."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from knockback._engine.events import Event
from knockback._engine.procedures import P, Procedure
from knockback._engine.questions import Ask, Next, Question

_MOST_VISITS = 60_000


class Fork(Struct, frozen=True):
    """A question that can be reached. `at` gives the events that follow at once from an outcome."""

    question: Question
    at: Callable[[Any], list[Event]]


class Reachable(Struct, frozen=True):
    """One stage: what it tells before it asks, and its questions by key, from every state."""

    states: int
    events: list[Event]
    forks: dict[str, list[Fork]]


def outline(procedure: Procedure[P]) -> list[Reachable]:
    """Nothing is listed that no dice could bring about.

    Through very many obstacles, only an even sample of the states is followed.
    """
    states = [procedure.start]
    found: list[Reachable] = []
    most = _MOST_VISITS // (len(procedure.stages) or 1)
    told: list[Event] = []

    def taken() -> list[Event]:
        events = told.copy()
        told.clear()
        return events

    def follow(step: Next[P]) -> None:
        if not isinstance(step, Ask):
            reached[step] = None
            return

        def at(outcome: object) -> list[Event]:
            step.then(outcome)
            return taken()

        found[-1].forks.setdefault(step.question.key, []).append(Fork(step.question, at))
        for outcome, _ in step.question.spread().ways:
            follow(step.then(outcome))
        told.clear()

    for stage in procedure.stages:
        found.append(Reachable(len(states), [], {}))
        reached: dict[P, None] = {}
        for state in states:
            step = stage(state, told.append)
            found[-1].events.extend(taken())
            follow(step)
        states = [state for state in reached if not state.over]
        if len(states) > most:
            states = [*states[:: len(states) // most + 1], states[-1]]
    return found
