"""Exact odds, against brute force and against icepool."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knockback
from benchmarks import odds_peer
from tests.brute_force import assert_equals_brute_force
from tests.strategies import hits, ruling, seeds, small_hits

D20_ROLLS = {
    "mm3": ["attack", "defend", "toughness", "tumble", "impact", "tumble_2", "impact_2", "landing"],
    "victorious": ["attack", "save", "landing"],
}


@settings(max_examples=30)
@given(small_hits, seeds, st.randoms())
def test_odds_equal_brute_force_over_any_two_dice(request, seed, random):
    played = ruling(request | {"seed": seed})["rolls"]
    free = random.sample(sorted(played), min(2, len(played)))
    rolls = dict.fromkeys(D20_ROLLS[request["game"]], 12) | played
    held = {name: face for name, face in rolls.items() if name not in free}
    assert_equals_brute_force(request | {"rolls": held})


def test_odds_equal_brute_force_for_an_acrobat_at_a_wall():
    assert_equals_brute_force(odds_peer.request(7, 0, 3) | {"rolls": {"attack": 15}})


def test_a_reroll_is_held_fixed_with_its_roll():
    dice = {"rolls": {"attack": 1, "tumble": 2, "impact": 5}, "rerolls": {"attack": 10}}
    assert_equals_brute_force(odds_peer.request(12, 6, 5) | dice)


@given(hits)
def test_outcomes_sum_to_1_and_to_the_summary(request):
    odds = knockback.odds(request)
    chances = [outcome["p"] for outcome in odds.outcomes]
    assert sum(chances) == 1
    assert chances == sorted(chances, reverse=True)
    assert min(chances) > 0
    figures = {
        "hit": lambda end: end["hit"],
        "moved": lambda end: end["travelled_ft"] > 0,
        "prone": lambda end: end["posture"] == "prone",
        "mean_travelled_ft": lambda end: Fraction(str(end["travelled_ft"])),
    }
    for name, figure in figures.items():
        assert odds.summary[name] == sum(end["p"] * figure(end) for end in odds.outcomes)


@pytest.mark.parametrize("case", odds_peer.CASES[::3], ids=str)
def test_odds_agree_with_icepool(case):
    summary = knockback.odds(odds_peer.request(*case)).summary
    assert (summary["prone"], summary["incapacitated"]) == odds_peer.with_icepool(*case)


def test_a_seed_is_ignored_and_ask_counts_as_never():
    request = odds_peer.request(7, 8, 0)
    asking = request | {"seed": 5, "choices": {"knockdown": "ask"}}
    assert knockback.odds(asking).to_dict() == knockback.odds(request).to_dict()


def test_too_large_a_question_is_refused_with_the_limit():
    request = odds_peer.request(40, 24, 20)
    request["choices"]["damage_modifier"] = -20
    request["obstacles"] = [{"at_ft": at, "toughness": 20, "gives_way": True} for at in range(100)]
    with pytest.raises(knockback.KnockbackError, match=r"limit of [\d,]+"):
        knockback.odds(request)
