"""The odds of several ways to play one hit, side by side."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from knockback._engine.drivers.weigh import Budget
from knockback._engine.hits import Hit, Throw
from knockback._engine.odds import Odds
from knockback._engine.request import Alternative, BaseRequest
from knockback._games.registry import game_of
from knockback._games.rulings import declared, odds_of
from knockback._text.units import spoken_distance

TABLE_BRANCH_LIMIT = 250_000

_MOST_BANDS = 16


class Row(Struct, frozen=True):
    label: str
    request: BaseRequest
    hit: Hit[Any]
    throws: list[Throw]
    odds: Odds
    summary: dict[str, Fraction]
    short: str = ""


def row_of(label: str, request: BaseRequest, budget: Budget | None = None, short: str = "") -> Row:
    hit = declared(request)
    odds = odds_of(request, budget, hit)
    return Row(label, request, hit, hit.throws(), odds, odds.summary, short or label)


def compare(alternatives: Iterable[Alternative]) -> list[Row]:
    budget = Budget(TABLE_BRANCH_LIMIT)
    return [row_of(each.label, each.request, budget, each.short) for each in alternatives]


def columns(rows: list[Row]) -> dict[str, str]:
    """The chances worth showing, with their labels. With nothing in the way, nothing is struck."""
    request = rows[0].request
    game = game_of(request)
    clear = not (request.obstacles or request.scene or rows[-1].throws[-1].struck)
    usual = (name for name in game.display.chances if not (clear and name == "struck"))
    rare = (name for name in game.display.rare_chances if any(row.summary[name] for row in rows))
    return {name: game.summary[name] for name in (*usual, *rare)}


def spread_of(row: Row) -> dict[str, Fraction]:
    """The chance of each distance travelled. Very many distances are gathered into bands."""
    chances: defaultdict[float, Fraction] = defaultdict(Fraction)
    for outcome in row.odds.outcomes:
        chances[outcome["travelled_ft"]] += outcome["p"]
    moved = sorted(feet for feet in chances if feet)
    size = max(1, -(-len(moved) // _MOST_BANDS))
    bands = [[0.0]] * (0 in chances) + [moved[at : at + size] for at in range(0, len(moved), size)]
    spread: defaultdict[str, Fraction] = defaultdict(Fraction)
    for band in bands:
        ends = (spoken_distance(feet, row.request.units) for feet in (band[0], band[-1]))
        spread[" to ".join(dict.fromkeys(ends))] += sum(chances[feet] for feet in band)
    return spread
