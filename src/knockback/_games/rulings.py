"""One hit of any game as a ruling, as odds and as a card. All three run the same procedure."""

from typing import Any

from msgspec.structs import replace

from knockback._engine.answers import Card, Needs, Resolved, Underfoot, posture_of
from knockback._engine.course_checks import check_course
from knockback._engine.drivers.outline import outline
from knockback._engine.drivers.play import DiceAtHand, play
from knockback._engine.drivers.weigh import Budget, weigh
from knockback._engine.events import Became, DieRolled, Missed, Moved, every, first
from knockback._engine.hits import Hit
from knockback._engine.narration import need_of
from knockback._engine.odds import Odds, odds_over
from knockback._engine.people import worded
from knockback._engine.request import BaseRequest, check_rerolls
from knockback._games.registry import game_of
from knockback._text.units import plain_number


def declared(request: BaseRequest) -> Hit[Any]:
    game = game_of(request)
    game.rolls.check(request.rolls, "rolls")
    game.rolls.check(request.rerolls, "rerolls")
    check_course(request)
    return game.declare(request)


def rule_on(request: BaseRequest) -> Resolved | Needs:
    hit, narrator = declared(request), game_of(request).narrator(request.units)
    events, question = play(hit.procedure, DiceAtHand(request.rolls, request.rerolls, request.seed))
    steps = narrator.explain(events)
    if question:
        check_rerolls(request, request.rerolls)
        return hit.needs(status="needs", needs=need_of(question), steps=steps)
    rolls = {each.question.key: each.rolled.face for each in every(DieRolled, events)}
    check_rerolls(request, rolls)
    moved = first(Moved, events) or Moved(0, 0, hit.course)
    terrain = hit.course.spot(moved.travelled_ft).terrain
    target = next(each.sheet for each in every(Became, events) if each.who.part == "target")
    return hit.resolved(
        events,
        status="resolved",
        headline=worded(narrator.headline(events)),
        hit=first(Missed, events) is None,
        distance_ft=moved.distance_ft,
        travelled_ft=moved.travelled_ft,
        posture=posture_of(target.conditions),
        target=target if target.id else replace(target, effects=()),  # only a fight keeps causes
        ground=Underfoot(terrain.name, terrain.kind, plain_number(terrain.height_ft)),
        end_at=hit.course.end_at(moved.travelled_ft),
        rolls=rolls,
        steps=steps,
    )


def odds_of(
    request: BaseRequest, budget: Budget | None = None, hit: Hit[Any] | None = None
) -> Odds:
    """`hit` saves declaring the request again."""
    game, hit = game_of(request), hit or declared(request)
    check_rerolls(request, request.rerolls)
    fixed = DiceAtHand(request.rolls, request.rerolls)
    weights = weigh(hit.procedure, fixed, budget or Budget())
    return odds_over(weights, hit.ending, game.summary, game.tally)


def card_of(request: BaseRequest) -> Card:
    hit = declared(request)
    stages = outline(hit.procedure)
    return Card(*hit.card(stages), [key for stage in stages for key in stage.forks])
