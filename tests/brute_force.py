"""Odds the slow way: a ruling for every face of every die that is not given."""

from collections import Counter
from fractions import Fraction

import knockback
from knockback._engine.dice import parse_dice
from knockback._games.registry import GAMES
from tests.strategies import ruling


def end_of(fields, game):
    """What an outcome of the odds tells of. A ruling has it too, together with its target."""
    tally = fields[GAMES[game].tally]
    return fields["hit"], fields["travelled_ft"], fields["posture"], tally, *fields["conditions"]


def face_by_face(request, hold=lambda need: None, chance=Fraction(1)):
    """Each ruling that the missing dice can lead to, with its chance. `hold` may fix a die."""
    answer = ruling(request)
    if answer["status"] == "resolved":
        yield answer, chance
        return
    key, dice = answer["needs"]["key"], parse_dice(answer["needs"]["dice"])
    held = hold(answer["needs"])
    ways = [1] if held else dice.ways()
    for total, count in enumerate(ways, held or dice.low):
        rolled = request | {"rolls": request["rolls"] | {key: total}}
        yield from face_by_face(rolled, hold, chance * count / sum(ways))


def assert_equals_brute_force(request, free=None):
    """To save time, where one die is named as `free`, every other d20 shows 11."""
    expected, fell, game, held = Counter(), 0, request["game"], {}

    def hold(need):
        is_held = free and need["key"] != free and need["dice"] == "d20"
        return held.setdefault(need["key"], 11) if is_held else None

    for answer, chance in face_by_face(request, hold):
        expected[end_of(answer | answer["target"], game)] += chance
        fell += chance * bool(answer["fall"])
    odds = knockback.odds(request | {"rolls": request["rolls"] | held})
    assert {end_of(outcome, game): outcome["p"] for outcome in odds.outcomes} == expected
    assert (len(odds.outcomes), odds.summary["fell"]) == (len(expected), fell)
