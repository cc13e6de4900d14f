"""Seeing a hit before it is rolled: the path and the exact odds of every trade."""

from fractions import Fraction
from math import inf
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._contract import card_of
from knockback._engine.answers import Card, Throw
from knockback._engine.course import line_of_flight
from knockback._engine.request import BaseRequest
from knockback._engine.weighing import Budget
from knockback._fight import turns
from knockback._fight.actions import Strike
from knockback._fight.aftermath import carried
from knockback._fight.log import Crash
from knockback._fight.staging import Staged, stage, targets_in_order
from knockback._fight.state import Fight
from knockback._games.table import game_of
from knockback._lab.comparison import (
    TABLE_BRANCH_LIMIT,
    Row,
    columns,
    compare,
    row_of,
    spread_of,
)
from knockback._space.line import Point
from knockback._space.sweep import walls_near
from knockback._space.things import Scene
from knockback._text.units import percent, spoken_distance

_DECLARED = ("knockback", "trade", "aimed")


class Chance(Struct, frozen=True):
    """`p` is exact, `share` is for drawing and `percent` for reading."""

    label: str
    p: str
    share: float
    percent: str


class Path(Struct, frozen=True):
    label: str
    travelled_ft: float
    distance: str
    why: str | None
    start: Point | None
    end: Point | None
    crashes: list[Crash]


class Prospect(Struct, frozen=True):
    """What one target faces."""

    target: int | None
    chances: list[Chance]
    paths: list[Path]


class Option(Struct, frozen=True):
    """One way to play the hit. Lay `choices` over the attack's own to play it so."""

    label: str
    choices: dict[str, Any]
    prospects: list[Prospect]


class Preview(Struct, frozen=True):
    """`suggested` is the index of the biggest trade if that makes anyone fly, else of the least."""

    options: list[Option]
    suggested: int


class QuickRuling(Preview, frozen=True):
    """For a hit with no fight around it: a card for each option, and how far the throw may go."""

    cards: list[Card]
    spread: list[Chance]


def preview(fight: Fight, strike: Strike) -> Preview:
    fight = turns.about_to_act(fight, fight.find(strike.attacker))
    targets = targets_in_order(fight, strike)
    fight = _cropped(fight, [stage(fight, strike, *each).request.scene for each in targets])
    options, budget = [], Budget(TABLE_BRANCH_LIMIT)
    for way in fight.rules.trades(stage(fight, strike, *targets[0]).request):
        choices = _declared(way.request)
        played = replace(
            strike,
            choices=strike.choices | choices,
            aim=strike.aim if choices.get("aimed") else None,
        )
        ahead, prospects = fight, []
        for who, target in targets:  # as if each is hit, so that the nearer ones find it gone
            ahead, prospect = _prospect(ahead, stage(ahead, played, who, target), budget)
            prospects.append(prospect)
        options.append(Option(way.label, choices, prospects))
    return Preview(options, _suggested(options))


def _cropped(fight: Fight, scenes: list[Scene | None]) -> Fight:
    """Every trade flies along the same lines, so the far walls are dropped once for all."""
    near: set[int] = set()
    for scene in filter(None, scenes):
        margin = scene.target_size_ft + fight.board.grid_ft
        near.update(
            key for key, *_ in walls_near(line_of_flight(scene), margin, inf, fight.walls.items())
        )
    return replace(fight, walls={key: fight.walls[key] for key in sorted(near)})


def _suggested(options: list[Option]) -> int:
    flies = any(path.label == "flight" for each in options[-1].prospects for path in each.paths)
    return len(options) - 1 if flies else min(1, len(options) - 1)


def _prospect(fight: Fight, staged: Staged, budget: Budget) -> tuple[Fight, Prospect]:
    row, paths, after = row_of("", staged.request, budget), [], fight
    for throw in row.throws:
        broken = (source for each in throw.obstructions if each.broke for source in each.sources)
        after = carried(fight, staged, throw.travelled_ft, broken)
        ends = (
            [each.combatants[staged.who].at for each in (fight, after)]
            if staged.request.scene
            else [None, None]
        )
        paths.append(_path(row, throw, list(map(staged.crash, throw.obstructions)), *ends))
    return after, Prospect(staged.who, _chances(row), paths)


def quick_ruling(request: BaseRequest) -> QuickRuling:
    rows = compare(game_of(request).trades(request))
    options = [
        Option(
            row.label,
            _declared(row.request),
            [Prospect(None, _chances(row), [_path(row, throw, []) for throw in row.throws])],
        )
        for row in rows
    ]
    bands = spread_of(rows[0]).items() if len(rows[0].throws) > 1 else ()
    spread = [_chance(label, chance) for label, chance in bands]
    return QuickRuling(options, _suggested(options), [card_of(row.request) for row in rows], spread)


def _declared(request: BaseRequest) -> dict[str, Any]:
    choices = msgspec.to_builtins(request.choices)
    return {name: choices[name] for name in _DECLARED if "trade" in choices}


def _path(
    row: Row,
    throw: Throw,
    crashes: list[Crash],
    start: Point | None = None,
    end: Point | None = None,
) -> Path:
    distance = spoken_distance(throw.travelled_ft, row.request.units)
    return Path(throw.label, throw.travelled_ft, distance, throw.why, start, end, crashes)


def _chances(row: Row) -> list[Chance]:
    shown = {"hit": "Hit"} | columns([row])
    return [_chance(label, row.summary[name]) for name, label in shown.items()]


def _chance(label: str, chance: Fraction) -> Chance:
    return Chance(label, str(chance), float(chance), percent(chance))
