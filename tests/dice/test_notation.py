from collections import Counter
from itertools import product

import pytest

from knockback import KnockbackError
from knockback._engine.dice import parse_dice


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        (4, 4, 4),
        ("+4", 4, 4),
        (" 2D6 + 3 ", 5, 15),
        ("d10+1d4", 2, 14),
        ("d6-d4-1", -4, 4),
        ("100d100", 100, 10_000),
    ],
)
def test_range(text, low, high):
    dice = parse_dice(text)
    assert (dice.low, dice.high) == (low, high)


def test_ways_equal_a_count_of_every_face():
    totals = Counter(a + b - c + 1 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5)))
    dice = parse_dice("2d6-d4+1")
    assert dict(enumerate(dice.ways(), dice.low)) == totals


@pytest.mark.parametrize("text", ["", "d", "2d", "2d6+", "2 6", "2d6*2", "1.5", "d6++1"])
def test_nonsense_is_shown_the_right_form(text):
    with pytest.raises(KnockbackError, match=r"2d6\+3") as refusal:
        parse_dice(text, "attack.damage")
    assert refusal.value.field == "attack.damage"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("101d6", "100 dice"),
        ("60d6+41d4", "100 dice"),
        ("d101", "100 sides"),
        ("d0", "100 sides"),
        ("100d100+1", "10,000"),
    ],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(KnockbackError, match=limit):
        parse_dice(text)
