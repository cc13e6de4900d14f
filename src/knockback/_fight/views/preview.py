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
from knockback._fight.rulings.pinning import pinned_attack
from knockback._fight.rulings.staging import Staging
from knockback._fight.rulings.surroundings import Surroundings
from knockback._fight.rulings.telling import logged_impact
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

    `modifier` is on the attack's check already, unless the choices name a range.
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

    `attacker_at` is where the attack is made from, which a charge changes. `overreach` says
    why the choices are more than the sheet allows.
    """

    options: list[Way]
    suggested: int
    aim_cost: str | None
    blast: Blast | None
    attacker_at: Point | None
    overreach: str | None


class QuickRuling(Preview, frozen=True):
    """For a hit with no fight around it: a card for each option, and how far the throw may go.

    `rules` has those that its options reword.
    """

    cards: list[Card]
    spread: list[Chance]
    rules: dict[str, Rule]


def preview_of(fight: FightState, action: Attack) -> Preview:
    """Of a volley, the first attacker's share."""
    action = pinned_attack(fight, action)
    attacker, game = fight.find(action.attacker), fight.system
    own = tuple(replace(each, by=None) for each in action.targets if each.by in (None, attacker))
    remembered = fight.memory.last_choices.get(attacker, {}) if action.one_off is None else {}
    choices = remembered.get(int(action.attack or 0), {}) | action.choices
    staging = Staging(fight, replace(action, targets=own, choices=choices))
    fight = about_to_attack(fight, staging)
    sheet, targets = fight.combatants[attacker], [each for _, each in staging.shares(fight)]
    alone = staging.against_anyone(fight)
    alternatives = game.trades(alone)
    budget = Budget(TABLE_BRANCH_LIMIT * (1 + len(targets) // _TARGETS_A_BUDGET))
    distances = [_distance(fight, staging, int(each.who)) for each in targets]
    ways = []
    for way in alternatives:
        around, prospects, declaring = Surroundings(fight), [], staging.declaring(way.choices)
        known: dict[Hashable, list[Chance]] = {}
        # As if each is hit, so that the nearer ones find it gone.
        for target, distance in zip(targets, distances, strict=True):
            small = around.of(declaring, target)
            request = declaring.request(small, target)
            small, prospect = _prospect(small, int(target.who), request, known, budget)
            around.take_in(small)
            prospects.append(replace(prospect, distance=distance))
        ways.append(_way(way, prospects))
    is_plain = not (action.aim or choices.keys() & {*game.display.remembered, "direction"})
    suggested = _plain_punch(alternatives, ways) if is_plain else _suggested(alternatives)
    bar = fight.rules.overreach(sheet, staging.attack, staging.choices)
    return Preview(ways, suggested, game.aim_cost(alone), staging.blast, sheet.at, bar)


def _plain_punch(alternatives: list[Alternative], ways: list[Way]) -> int:
    """Knockback is a choice, so where the usual way would only be a stumble, it starts off."""
    usual = _suggested(alternatives)
    labels = {path.label for each in ways[usual].prospects for path in each.paths}
    return 0 if "stumble" in labels and labels <= {"stumble", "none"} else usual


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
        ways,
        _suggested(alternatives),
        game.aim_cost(request),
        None,
        None,
        None,
        cards,
        spread,
        rules,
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
    if row.request.target.as_prop:  # it is never dazed or prone
        shown = {name: label for name, label in shown.items() if row.summary[name]}
    return [_chance(label, row.summary[name]) for name, label in shown.items()]


def _chance(label: str, chance: Fraction) -> Chance:
    return Chance(label, str(chance), float(chance), percent(chance))
