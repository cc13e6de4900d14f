"""One hit as a chain of stages, run once for a ruling or over every outcome for odds."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from knockback._engine.answers import SHARED_SUMMARY, Odds, exact_feet, posture_of
from knockback._engine.course import check_course, end_at
from knockback._engine.narration import Silence
from knockback._engine.questions import Stage
from knockback._engine.request import RollNames, check_rerolls, roll_key
from knockback._engine.rolls import Rolls, UnansweredError
from knockback._engine.weighing import Budget, weigh
from knockback._errors import KnockbackError
from knockback._games.mm3 import answer
from knockback._games.mm3.attack import attack, check_to_hit
from knockback._games.mm3.bracing import bar_to_holding
from knockback._games.mm3.damage import take_attack, victim_of
from knockback._games.mm3.flight import Path, check_toughness, path_of
from knockback._games.mm3.headline import headline_of
from knockback._games.mm3.impacts import Impact
from knockback._games.mm3.landing import land
from knockback._games.mm3.plan import Plan, plan_of
from knockback._games.mm3.request import Request
from knockback._games.mm3.state import (
    State,
    bruises_after,
    conditions_after,
    sheet_after,
    state_of,
)
from knockback._games.mm3.story import Story

ROLLS = RollNames(("attack", "defend", "toughness", "landing"), ("tumble", "impact", "bystander"))

SUMMARY = SHARED_SUMMARY | {
    "dazed": "Dazed",
    "staggered": "Staggered",
    "incapacitated": "Incapacitated",
    "mean_bruises": "Mean bruises",
}

_SILENCE = cast(Story, Silence())


def check_target(request: Request) -> None:
    """M35, M36. A fight skips this, because its GM may have forced the brace."""
    target = request.target
    if target.brace and (bar := bar_to_holding(target, target.brace)):
        raise KnockbackError(f"{bar} Change or remove the brace.", "target.brace")


def declare(request: Request) -> tuple[Plan, Path]:
    """Check the request, and work out all that no die changes."""
    ROLLS.check(request)
    plan = plan_of(request)
    check_to_hit(request)
    check_course(request)
    check_toughness(request)
    return plan, path_of(request, plan)


def _stages(request: Request, plan: Plan, path: Path, story: Story) -> Iterator[Stage[State]]:
    """Drawn one at a time, so what is told between stages is told only if the hit gets there."""
    victim = victim_of(request.target, request.options.degree_bands, story)
    yield partial(attack, request, story)
    yield partial(take_attack, request, plan.damage_rank, victim)
    story.thrown(plan, path)
    for collision in path.collisions:
        story.struck(collision)
        if collision.rank:  # M27: a harmless impact needs no roll
            impact = Impact(victim, collision)
            yield impact.tumble
            yield impact.crash
        story.passed(collision)
    if plan.effect == "flight":
        yield partial(land, request, story)


def resolve(request: Request) -> answer.Resolved | answer.Needs:
    plan, path = declare(request)
    rolls = Rolls(request.rolls, request.rerolls, request.seed)
    story = Story(request, rolls)
    story.declared(plan)
    before = state_of(request.target)
    try:
        after = rolls.play(_stages(request, plan, path, story), before)
    except UnansweredError as stop:
        check_rerolls(request, request.rerolls)
        need = story.need(stop.question)
        return answer.Needs(status="needs", needs=need, steps=story.steps, plan=plan)
    if request.rerolls:
        check_rerolls(request, rolls.used)
    hit = not after.over
    target = sheet_after(request.target, after)
    travelled_ft = path.travelled_ft if hit else 0
    return answer.Resolved(
        status="resolved",
        headline=headline_of(story, plan, path, before, after),
        hit=hit,
        distance_ft=plan.distance_ft if hit else 0,
        travelled_ft=travelled_ft,
        posture=posture_of(target.conditions),
        impacts=tuple(_impacts(path, story)) if hit else (),
        target=target,
        end_at=end_at(request.scene, travelled_ft),
        rolls=rolls.faces(),
        steps=story.steps,
        critical=story.critical,
        degrees=story.degrees.get("toughness", 0),
        resistance=story.unrolled.get("toughness", "rolled") if hit else "missed",
        knockdown=story.knockdown,
        plan=plan,
    )


def _impacts(path: Path, story: Story) -> Iterator[answer.Impact]:
    for collision in path.collisions:
        obstacle = collision.obstacle
        yield answer.Impact(
            at_ft=obstacle.at_ft,
            name=obstacle.thing.name,
            creature=obstacle.creature,
            broke=collision.broke,
            sources=obstacle.sources(collision.broke, path.travelled_ft),
            rank=collision.rank,
            rank_after_tumble=story.ranks_left.get(collision.number, 0),
            degrees=story.degrees.get(roll_key("impact", collision.number), 0),
            bystander_rank=collision.bystander_rank,
        )


def odds(request: Request, budget: Budget) -> Odds:
    plan, path = declare(request)
    check_rerolls(request, request.rerolls)
    target, fixed = request.target, Rolls(request.rolls, request.rerolls)
    weights = weigh(_stages(request, plan, path, _SILENCE), state_of(target), fixed, budget)
    ends: dict[tuple[bool, tuple[str, ...], int], int] = {}
    for state, weight in weights.items():
        end = not state.over, conditions_after(target, state), bruises_after(state)
        ends[end] = ends.get(end, 0) + weight
    outcomes = []
    sums: dict[str, Any] = dict.fromkeys(SUMMARY, 0)
    for (hit, conditions, bruises), weight in ends.items():
        outcome = {
            "hit": hit,
            "travelled_ft": path.travelled_ft if hit else 0,
            "posture": posture_of(conditions),
            "conditions": list(conditions),
            "bruises": bruises,
        }
        outcomes.append((outcome, weight))
        sums["hit"] += weight * hit
        sums["mean_bruises"] += weight * bruises
        for condition in conditions:
            if condition in sums:
                sums[condition] += weight
    sums["moved"] = sums["hit"] if path.travelled_ft else 0
    sums["thrown"] = sums["hit"] if plan.effect == "flight" else 0
    sums["struck"] = sums["hit"] if path.collisions else 0
    sums["mean_travelled_ft"] = sums["hit"] * exact_feet(path.travelled_ft)
    return Odds(outcomes, sums)
