from fractions import Fraction

import pytest

from knockback._contract import read_request
from knockback._games.comparison import compare, row_of, spread_of
from knockback._games.mm3.hit import alternatives
from knockback._games.mm3.hit.alternatives import ADVISER
from knockback._lab.advice import advise
from tests.strategies import request_of

MACE = {"attacker": {"strength": 7}, "attack": {"damage": 3}, "target": {"toughness": 5}}


def mace(change=None):
    return read_request(request_of("mm3", MACE, change or {}))


def labels(ways):
    return [way.label for way in ways]


def advice_for(goal):
    rows = compare(alternatives.trades(mace()))
    return advise(ADVISER, rows, rows[1], goal)


def test_the_attacker_may_decline_or_trade_up_to_the_cap():
    assert labels(alternatives.trades(mace())) == ["Decline", *(f"Trade {n}" for n in range(5))]
    assert labels(alternatives.trades(mace({"attack.lethal": True}))) == ["No knockback"]


@pytest.mark.parametrize(
    ("change", "braces"),
    [
        ({}, ["Brace", "Brace, vulnerable"]),
        ({"target.withstand_damage": True}, ["Brace", "Brace, vulnerable", "Brace, defenseless"]),
        ({"target.conditions": ["vulnerable"]}, []),
    ],
)
def test_the_defender_is_offered_only_legal_braces(change, braces):
    ways, _ = alternatives.stances(mace(change))
    assert sorted(labels(ways)) == sorted(["Stand", "Defend", *braces])


def test_advice_names_the_gain_and_the_price():
    # Untraded, DC 25 puts Toughness 5 out on 1 to 4. Traded, 2 faces do, and 70% of landings fail.
    sentence = "Trade 2: prone 73% instead of 20%, but incapacitated 10% instead of 20%."
    assert advice_for("prone").sentence == sentence


def test_each_goal_has_its_own_best_and_a_tie_goes_to_the_usual_choice():
    assert advice_for("distance").best == "Trade 4"
    assert advice_for("knockout").best == "Trade 0"


def test_the_defender_wants_the_figure_low():
    rows = compare(alternatives.stances(mace())[0])
    assert advise(ADVISER, rows, rows[0], "knockout", defending=True).best == "Brace, vulnerable"


def spread(damage):
    return spread_of(row_of("", read_request({"game": "victorious", "attack": {"damage": damage}})))


def test_the_spread_of_distances():
    # d20+1 makes 19 on three faces, and 20 on two.
    chances = {"0 ft": Fraction(5, 40), "5 ft": Fraction(17, 40), "10 ft": Fraction(18, 40)}
    assert spread("d2") == chances


def test_gathering_distances_into_bands_loses_none():
    bands = spread("12d10")
    assert len(bands) <= 17
    assert sum(bands.values()) == 1
