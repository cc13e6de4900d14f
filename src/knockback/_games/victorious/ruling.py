"""One hit as a chain of stages, run once for a ruling or over every outcome for odds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, cast

from knockback._engine.answers import SHARED_SUMMARY, Needs, Odds, exact_feet, posture_of
from knockback._engine.course import InTheWay, check_course, end_at
from knockback._engine.narration import Silence
from knockback._engine.questions import Stage
from knockback._engine.request import RollNames, roll_key
from knockback._engine.rolls import Rolls, UnansweredError
from knockback._engine.weighing import Budget, weigh
from knockback._errors import KnockbackError
from knockback._games.victorious import answer, flight
from knockback._games.victorious.damage import attack, damage_dice, gets_through, wound
from knockback._games.victorious.request import Request
from knockback._games.victorious.saves import distance_of, knockback_number, land, save
from knockback._games.victorious.state import State, conditions_after, sheet_after, state_of
from knockback._games.victorious.story import Story

ROLLS = RollNames(("attack", "damage", "save", "landing"), ("debris",))

SUMMARY = SHARED_SUMMARY | {"unconscious": "Unconscious", "mean_damage_taken": "Mean damage taken"}

_SILENCE = cast(Story, Silence())


def declare(request: Request) -> list[InTheWay]:
    """Check the request, and find what the longest possible throw would strike."""
    if request.rerolls:
        raise KnockbackError("Victorious has no hero points. Leave out rerolls.", "rerolls")
    if request.scene and request.scene.toward:
        raise KnockbackError("Victorious has no aiming (V4). Leave out toward.", "scene.toward")
    ROLLS.check(request)
    check_course(request)
    return flight.obstacles_within(request, distance_for(request, damage_dice(request).high))


def distance_for(request: Request, damage: int) -> int:
    """How far this much damage throws a target that fails its save."""
    return distance_of(knockback_number(request, gets_through(request, damage)))


def _stages(
    request: Request, numbered: Iterable[tuple[int, InTheWay]], story: Story
) -> Iterator[Stage[State]]:
    yield partial(attack, request, story)
    yield partial(wound, request, story)
    yield partial(save, request, story)
    for number, obstacle in numbered:
        yield partial(flight.strike, obstacle, number, story)
    yield partial(land, request, story)


def resolve(request: Request) -> answer.Resolved | Needs:
    ahead = declare(request)
    rolls = Rolls(request.rolls, {}, request.seed)
    story = Story(request, rolls)
    try:
        after = rolls.play(_stages(request, enumerate(ahead, 1), story), state_of(request.target))
    except UnansweredError as stop:
        return Needs(status="needs", needs=story.need(stop.question), steps=story.steps)
    target = sheet_after(request.target, after)
    travelled_ft = flight.travelled_ft(ahead, after.distance_ft)
    impacts = tuple(
        answer.Impact(
            at_ft=obstacle.at_ft,
            name=obstacle.thing.name,
            creature=obstacle.creature,
            broke=obstacle.thing.gives_way,
            sources=obstacle.sources(obstacle.thing.gives_way, travelled_ft),
            debris=debris,
        )
        for obstacle, debris in story.impacts
    )
    return answer.Resolved(
        status="resolved",
        headline=story.headline(after, travelled_ft),
        hit=after.hit,
        distance_ft=after.distance_ft,
        travelled_ft=travelled_ft,
        posture=posture_of(target.conditions),
        impacts=impacts,
        target=target,
        end_at=end_at(request.scene, travelled_ft),
        rolls=rolls.faces(),
        steps=story.steps,
        damage_taken=after.damage_taken,
        knockback_number=knockback_number(request, after.damage_taken),
        save_dc=story.save_dc,
        arcs_back=after.distance_ft > 0 and after.airborne,
    )


def odds(request: Request, budget: Budget) -> Odds:
    ahead, target = declare(request), request.target
    # Debris never changes the target (V7), so only a roll that was given is looked at, to check it.
    rolled = [pair for pair in enumerate(ahead, 1) if roll_key("debris", pair[0]) in request.rolls]
    weights = weigh(
        _stages(request, rolled, _SILENCE), state_of(target), Rolls(request.rolls, {}), budget
    )
    ends: Counter[tuple[bool, float, tuple[str, ...], int]] = Counter()
    sums: dict[str, Any] = dict.fromkeys(SUMMARY, 0)
    for state, weight in weights.items():
        sums["thrown"] += weight * (state.distance_ft > 0)
        sums["struck"] += weight * bool(ahead and flight.reaches(ahead[0], state.distance_ft))
        travelled_ft = flight.travelled_ft(ahead, state.distance_ft)
        ends[state.hit, travelled_ft, conditions_after(target, state), state.damage_taken] += weight
    outcomes = []
    for (hit, travelled_ft, conditions, taken), weight in ends.items():
        outcome = {
            "hit": hit,
            "travelled_ft": travelled_ft,
            "posture": posture_of(conditions),
            "conditions": list(conditions),
            "damage_taken": taken,
        }
        outcomes.append((outcome, weight))
        sums["hit"] += weight * hit
        sums["moved"] += weight * (travelled_ft > 0)
        sums["prone"] += weight * ("prone" in conditions)
        sums["unconscious"] += weight * ("unconscious" in conditions)
        sums["mean_travelled_ft"] += weight * exact_feet(travelled_ft)
        sums["mean_damage_taken"] += weight * taken
    return Odds(outcomes, sums)
