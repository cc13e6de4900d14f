"""Seeing a hit before it is rolled: the path and the exact odds of every trade."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Card
from knockback._engine.drivers.weigh import Budget
from knockback._engine.hits import Hit, Throw
from knockback._engine.narration import Rule
from knockback._engine.request import Alternative, BaseRequest
from knockback._fight.action_types import Attack
from knockback._fight.actions.attack import about_to_attack, as_if_thrown, reach_of
from knockback._fight.log import LoggedImpact
from knockback._fight.rulings.blows import logged_impact
from knockback._fight.rulings.staging import Staging, pinned
from knockback._fight.state import FightState
from knockback._fight.views.side_view import SideView, side_view
from knockback._games.comparison import TABLE_BRANCH_LIMIT, Row, columns, compare, spread_of
from knockback._games.registry import game_of, rulebook_of
from knockback._games.rulings import card_of, declared, odds_of
from knockback._space.blasts import Blast
from knockback._space.line import Point
from knockback._text.names import printable
from knockback._text.units import percent, spoken_distance

_TARGETS_A_BUDGET = 50


class Chance(Struct, frozen=True):
    """`p` is exact, `share` is for drawing and `percent` for reading."""

    label: str
    p: str
    share: float
    percent: str


class ForeseenThrow(Struct, frozen=True):
    label: str
    travelled_ft: float
    distance: str
    why: str | None
    alarming: bool
    start: Point | None = None
    end: Point | None = None
    crashes: list[LoggedImpact] = []
    side: SideView | None = None


class Distance(Struct, frozen=True):
    """From the attacker.

    `modifier` is offered for the attack's check, and never applied unasked.
    """

    words: str
    warning: str | None
    is_beyond: bool
    modifier: int


class Prospect(Struct, frozen=True):
    """What one target faces. `reminders` are those that show when it is the target."""

    target: int | None
    chances: list[Chance]
    paths: list[ForeseenThrow]
    warnings: list[str]
    reminders: list[str] = []
    distance: Distance | None = None


class Way(Struct, frozen=True):
    """One way to play the hit. Lay `choices` over the attack's own to play it so."""

    label: str
    short: str
    bargain: str
    choices: dict[str, Any]
    prospects: list[Prospect]


class Preview(Struct, frozen=True):
    """`suggested` is the index of the way that was asked for, or else last played.

    `attacker_at` is where the attack is made from, which a charge changes.
    """

    options: list[Way]
    suggested: int
    aim_cost: str | None
    blast: Blast | None
    attacker_at: Point | None


class QuickRuling(Preview, frozen=True):
    """For a hit with no fight around it: a card for each option, and how far the throw may go.

    `rules` has those that its options reword.
    """

    cards: list[Card]
    spread: list[Chance]
    rules: dict[str, Rule]


def preview_of(fight: FightState, action: Attack) -> Preview:
    action = pinned(fight, action)
    attacker, game = fight.find(action.attacker), fight.system
    remembered = fight.memory.last_choices.get(attacker, {}) if action.one_off is None else {}
    staging = Staging(
        fight, replace(action, choices=remembered.get(int(action.attack or 0), {}) | action.choices)
    )
    fight = about_to_attack(fight, staging)
    sheet, targets = fight.combatants[attacker], staging.targets(fight)
    alone = staging.against_anyone(fight)
    alternatives, budget = (
        game.trades(alone),
        Budget(TABLE_BRANCH_LIMIT * (1 + len(targets) // _TARGETS_A_BUDGET)),
    )
    distances = {who: _distance(fight, staging, who) for who, _ in targets}
    company = {who: staging.company(fight, who, target) for who, target in targets}
    ways = []
    for way in alternatives:
        ahead, prospects, declaring = fight, [], staging.declaring(way.choices)
        known: dict[Hashable, list[Chance]] = {}
        cast = dict(fight.combatants)
        for who, target in targets:  # as if each is hit, so that the nearer ones find it gone
            ahead = replace(ahead, combatants={key: cast[key] for key in company[who]})
            ahead, prospect = _prospect(
                ahead, who, declaring.request(ahead, who, target), known, budget
            )
            cast[who] = ahead.combatants[who]
            prospects.append(replace(prospect, distance=distances[who]))
        ways.append(_way(way, prospects))
    return Preview(ways, _suggested(alternatives), game.aim_cost(alone), staging.blast, sheet.at)


def quick_ruling(request: BaseRequest) -> QuickRuling:
    game = game_of(request)
    rows = compare(alternatives := game.trades(request))
    ways = [
        _way(
            way,
            [
                Prospect(
                    None,
                    _chances(row, rows),
                    [_foreseen(row.request, row.hit, each) for each in row.throws],
                    row.hit.warnings(),
                )
            ],
        )
        for way, row in zip(alternatives, rows, strict=True)
    ]
    bands = spread_of(rows[0]).items() if len(rows[0].throws) > 1 else ()
    spread = [_chance(label, chance) for label, chance in bands]
    cards = [card_of(row.request) for row in rows]
    source, own = rulebook_of(game), rulebook_of(game, request.options)
    rules = {name: rule for name, rule in own.items() if rule != source[name]}
    return QuickRuling(
        ways, _suggested(alternatives), game.aim_cost(request), None, None, cards, spread, rules
    )


def _suggested(alternatives: list[Alternative]) -> int:
    return next(index for index, each in enumerate(alternatives) if each.declared)


def _way(way: Alternative, prospects: list[Prospect]) -> Way:
    feet = [path.travelled_ft for each in prospects for path in each.paths]
    ends = (
        spoken_distance(each, way.request.units)
        for each in ((min(feet), max(feet)) if feet else ())
    )
    parts = game_of(way.request).bargain(way.request), " to ".join(dict.fromkeys(ends))
    return Way(
        way.label, way.button or way.label, "; ".join(filter(None, parts)), way.choices, prospects
    )


def _distance(fight: FightState, staging: Staging, who: int) -> Distance | None:
    if staging.blast or (found := reach_of(fight, staging, who)) is None:
        return None
    words, reach = found
    return Distance(words, reach.warning, reach.is_beyond, reach.modifier)


def _prospect(
    fight: FightState,
    who: int,
    request: BaseRequest,
    known: dict[Hashable, list[Chance]],
    budget: Budget,
) -> tuple[FightState, Prospect]:
    sheet, hit, paths, after = fight.combatants[who], declared(request), [], fight
    throws = hit.throws()
    for throw in throws:
        after = as_if_thrown(fight, who, hit, throw)
        start, end = (sheet.at, after.combatants[who].at) if request.scene else (None, None)
        crashes = [logged_impact(each, hit.course.line, sheet.size_ft) for each in throw.struck]
        paths.append(replace(_foreseen(request, hit, throw), start=start, end=end, crashes=crashes))
    if (case := _case(request, throws) or who) not in known:
        odds = odds_of(request, budget, hit)
        row = Row("", request, hit, throws, odds, odds.summary)
        known[case] = _chances(row, [row])
    reminders = [printable(each.text) for each in sheet.reminders if each.when_targeted]
    return after, Prospect(who, known[case], paths, hit.warnings(), reminders)


def _case(request: BaseRequest, throws: list[Throw]) -> Hashable:
    """Copies who face the same one throw have the same chances. None where that cannot be told."""
    if len(throws) > 1 or request.rolls or getattr(request, "catcher", None):
        return None
    (throw,) = throws
    struck = tuple((each.broke, each.rank, each.obstacle.thing.debris) for each in throw.struck)
    anyone = replace(request.target, id=None, name=None, at=None)
    return anyone, request.choices, throw.label, throw.fall, struck


def _foreseen(request: BaseRequest, hit: Hit[Any], throw: Throw) -> ForeseenThrow:
    distance = spoken_distance(throw.travelled_ft, request.units)
    side = side_view(hit.course, throw, request.target.size_ft, request.units)
    return ForeseenThrow(
        throw.label, throw.travelled_ft, distance, throw.why, throw.alarming, side=side
    )


def _chances(row: Row, among: list[Row]) -> list[Chance]:
    shown = {"hit": "Hit"} | columns(among)
    return [_chance(label, row.summary[name]) for name, label in shown.items()]


def _chance(label: str, chance: Fraction) -> Chance:
    return Chance(label, str(chance), float(chance), percent(chance))
