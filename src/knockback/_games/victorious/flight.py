"""V6 and V7: what a thrown character strikes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from knockback._engine.course import InTheWay, course
from knockback._engine.dice import parse_dice
from knockback._engine.questions import Ask, Next, Total
from knockback._engine.request import roll_key
from knockback._games.victorious.request import Request
from knockback._games.victorious.state import State

if TYPE_CHECKING:
    from knockback._games.victorious.story import Story


def obstacles_within(request: Request, reach_ft: int) -> list[InTheWay]:
    """V7: all that a throw this long strikes. Only the last can be one that holds."""
    struck = []
    for obstacle in (
        course(request, reach_ft, lambda thing: not thing.gives_way) if reach_ft else ()
    ):
        struck.append(obstacle)
        if not obstacle.thing.gives_way:
            break
    return struck


def travelled_ft(ahead: list[InTheWay], distance_ft: int) -> float:
    if ahead and not ahead[-1].thing.gives_way:
        return min(ahead[-1].at_ft, distance_ft)
    return distance_ft


def reaches(obstacle: InTheWay, distance_ft: int) -> bool:
    return obstacle.at_ft <= distance_ft and distance_ft > 0


def strike(obstacle: InTheWay, number: int, story: Story, state: State) -> Next[State]:
    """V7: debris is rolled and reported, and never changes the one who is thrown."""

    def reported(debris: int | None) -> State:
        story.struck(obstacle, debris and max(0, debris))
        return state

    if not reaches(obstacle, state.distance_ft):
        return state
    if obstacle.thing.debris is None:
        return reported(None)
    dice, purpose = parse_dice(obstacle.thing.debris), f"debris damage for {obstacle.label}"
    if not dice.sides:
        return reported(dice.low)
    return Ask(Total(roll_key("debris", number), "gm", purpose, dice), reported)
