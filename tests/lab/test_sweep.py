import pytest

import knockback
from knockback._lab.sweep import Axis, Figure, sweep

STRENGTH = Axis(("attacker", "strength"), "Strength", [2, 7, 12])
MASS = Axis(("target", "mass"), "Mass", [2, 4])
DISTANCE = Figure("distance", "Distance")


def base(**choices):
    return {"game": "mm3", "attacker": {}, "target": {}, "choices": choices}


def cells(result):
    return {series.label: series.cells for series in result.series}


def test_the_cap_follows_the_strength():
    result = sweep(base(), [STRENGTH, MASS], DISTANCE, trade_at_cap=True)
    assert cells(result) == {"Mass 2": [6, 45, 75], "Mass 4": [0, 15, 45]}


def test_an_illegal_trade_leaves_a_gap_and_says_why():
    result = sweep(base(trade=4), [STRENGTH], DISTANCE, trade_at_cap=False)
    assert cells(result) == {"Distance": [None, 45, 45]}
    assert "Strength 2 can trade at most 1" in result.gaps[0]


def test_nothing_but_gaps_is_an_error():
    with pytest.raises(knockback.KnockbackError, match="not 9"):
        sweep(base(trade=9), [STRENGTH], DISTANCE, trade_at_cap=False)


def test_a_chance_is_that_of_the_odds():
    result = sweep(base(), [STRENGTH], Figure("prone", "Prone"), trade_at_cap=False)
    hits = [base() | {"attacker": {"strength": rank}} for rank in STRENGTH.values]
    assert cells(result) == {"Prone": [knockback.odds(hit).summary["prone"] for hit in hits]}


@pytest.mark.parametrize(
    ("values", "limit"), [(range(10**9), "limit is 10,000"), (range(102), "-100 to 100")]
)
def test_a_sweep_past_a_limit_is_refused_before_its_first_cell(values, limit):
    axis = Axis(("target", "mass"), "Mass", values)
    with pytest.raises(knockback.KnockbackError, match=limit):
        sweep(base(), [axis], DISTANCE, False, on_cell=pytest.fail)
