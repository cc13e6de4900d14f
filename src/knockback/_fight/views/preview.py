"""Seeing a hit before it is rolled: the path and the exact odds of every trade."""

from fractions import Fraction
from math import inf
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Card
from knockback._engine.course import line_of_flight
from knockback._engine.hits import Throw
from knockback._engine.request import Alternative, BaseRequest
from knockback._engine.weighing import Budget
from knockback._fight import turns
from knockback._fight.actions import Attack
from knockback._fight.attacking import as_if_thrown, logged_impact
from knockback._fight.log import LoggedImpact
from knockback._fight.staging import Staging, pinned
from knockback._fight.state import FightState
from knockback._games.comparison import TABLE_BRANCH_LIMIT, Row, columns, compare, row_of, spread_of
from knockback._games.rulings import card_of
from knockback._games.table import game_of
from knockback._space.line import Point
from knockback._space.sweep import walls_near
from knockback._space.things import Scene
from knockback._text.units import percent, spoken_distance


class Chance(Struct, frozen=True):
    """`p` is exact, `share` is for drawing and `percent` for reading."""

    label: str
    p: str
    share: float
    percent: str


class ForeseenThrow(Struct, frozen=True):
    _schema_name: ClassVar[str] = "Path"
    label: str
    travelled_ft: float
    distance: str
    why: str | None
    alarming: bool
    start: Point | None = None
    end: Point | None = None
    crashes: list[LoggedImpact] = []


class Prospect(Struct, frozen=True):
    """What one target faces."""

    target: int | None
    chances: list[Chance]
    paths: list[ForeseenThrow]
    warnings: list[str]


class Way(Struct, frozen=True):
    """One way to play the hit. Lay `choices` over the attack's own to play it so."""

    _schema_name: ClassVar[str] = "Option"
    label: str
    short: str
    bargain: str
    choices: dict[str, Any]
    prospects: list[Prospect]


class Preview(Struct, frozen=True):
    """`suggested` is the index of the way that was asked for, or else last played."""

    options: list[Way]
    suggested: int
    aim_cost: str | None


class QuickRuling(Preview, frozen=True):
    """For a hit with no fight around it: a card for each option, and how far the throw may go."""

    cards: list[Card]
    spread: list[Chance]


def preview_of(fight: FightState, action: Attack) -> Preview:
    action = pinned(fight, action)
    attacker = fight.find(action.attacker)
    fight = turns.about_to_act(fight, attacker)
    last = fight.memory.last_choices.get(attacker, {}).get(int(action.attack or 0), {})
    staging = Staging(fight, replace(action, choices=last | action.choices))
    targets = staging.targets(fight)
    requests = [staging.request(fight, *each) for each in targets]
    fight = _cropped(fight, [request.scene for request in requests])
    alternatives, ways, budget = fight.rules.trades(requests[0]), [], Budget(TABLE_BRANCH_LIMIT)
    for way in alternatives:
        aim = action.aim if way.choices.get("aimed") else None
        staging = Staging(fight, replace(action, choices=action.choices | way.choices, aim=aim))
        ahead, rows, prospects = fight, [], []
        for who, target in targets:  # as if each is hit, so that the nearer ones find it gone
            rows.append(row_of(way.label, staging.request(ahead, who, target), budget))
            ahead, prospect = _prospect(ahead, who, rows[-1])
            prospects.append(prospect)
        ways.append(_way(way, rows, prospects))
    return Preview(ways, _suggested(alternatives), fight.rules.aim_cost(requests[0]))


def quick_ruling(request: BaseRequest) -> QuickRuling:
    game = game_of(request)
    rows = compare(alternatives := game.trades(request))
    ways = [
        _way(
            way,
            [row],
            [
                Prospect(
                    None,
                    _chances(row),
                    [_foreseen(row, each) for each in row.throws],
                    row.hit.warnings(),
                )
            ],
        )
        for way, row in zip(alternatives, rows, strict=True)
    ]
    bands = spread_of(rows[0]).items() if len(rows[0].throws) > 1 else ()
    spread = [_chance(label, chance) for label, chance in bands]
    cards = [card_of(row.request) for row in rows]
    return QuickRuling(ways, _suggested(alternatives), game.aim_cost(request), cards, spread)


def _cropped(fight: FightState, scenes: list[Scene | None]) -> FightState:
    """Every trade flies along the same lines, so the far walls are dropped once for all."""
    near: set[int] = set()
    for scene in filter(None, scenes):
        margin = scene.target_size_ft + fight.board.grid_ft
        near.update(
            key for key, *_ in walls_near(line_of_flight(scene), margin, inf, fight.walls.items())
        )
    return replace(fight, walls={key: fight.walls[key] for key in sorted(near)})


def _suggested(alternatives: list[Alternative]) -> int:
    return next(index for index, each in enumerate(alternatives) if each.declared)


def _way(way: Alternative, rows: list[Row], prospects: list[Prospect]) -> Way:
    feet = [throw.travelled_ft for row in rows for throw in row.throws]
    ends = (spoken_distance(each, rows[0].request.units) for each in (min(feet), max(feet)))
    bargain = "; ".join(filter(None, (rows[0].hit.bargain(), " to ".join(dict.fromkeys(ends)))))
    return Way(way.label, way.button or way.label, bargain, way.choices, prospects)


def _prospect(fight: FightState, who: int, row: Row) -> tuple[FightState, Prospect]:
    sheet, scene, paths, after = fight.combatants[who], row.request.scene, [], fight
    line = line_of_flight(scene) if scene else None
    for throw in row.throws:
        after = as_if_thrown(fight, who, row.request, throw)
        start, end = (sheet.at, after.combatants[who].at) if scene else (None, None)
        crashes = [logged_impact(each, line, sheet.size_ft) for each in throw.struck]
        paths.append(replace(_foreseen(row, throw), start=start, end=end, crashes=crashes))
    return after, Prospect(who, _chances(row), paths, row.hit.warnings())


def _foreseen(row: Row, throw: Throw) -> ForeseenThrow:
    distance = spoken_distance(throw.travelled_ft, row.request.units)
    return ForeseenThrow(throw.label, throw.travelled_ft, distance, throw.why, throw.alarming)


def _chances(row: Row) -> list[Chance]:
    shown = {"hit": "Hit"} | columns([row])
    return [_chance(label, row.summary[name]) for name, label in shown.items()]


def _chance(label: str, chance: Fraction) -> Chance:
    return Chance(label, str(chance), float(chance), percent(chance))
