"""A seed gives the same dice in every release. If one of these fails, mend the code."""

import json
from pathlib import Path

import pytest

import knockback
from knockback._engine.dice import D20, parse_dice
from knockback._engine.drivers.play import seeded_total
from tests.strategies import ruling
from tests.test_cases import part_of

THROW = {
    "game": "mm3",
    "attacker": {"strength": 7},
    "target": {"toughness": 20},
    "choices": {"trade": 4},
    "seed": 1,
}


@pytest.mark.parametrize(
    ("seed", "key", "dice", "total"),
    [
        (0, "attack", "d20", 2),
        (1, "toughness", "d20", 4),
        (1, "landing", "d20", 3),
        (255, "impact_2", "d20", 19),
        (-255, "impact_2", "d20", 11),
        (2**70, "save", "d20", 2),
        (7, "damage", "2d6+3", 13),
        (7, "debris", "d10-d4", 2),
        (7, "damage", "100d100", 5091),
    ],
)
def test_the_hash_is_pinned(seed, key, dice, total):
    assert seeded_total(seed, key, parse_dice(dice)) == total


def test_a_ruling_rolls_by_seed_and_name_alone():
    rolls = {key: seeded_total(1, key, D20) for key in ("toughness", "landing")}
    assert ruling(THROW)["rolls"] == rolls
    assert ruling(THROW | {"rolls": {"toughness": 19}})["rolls"] == rolls | {"toughness": 19}


def test_every_face_comes_up():
    assert {seeded_total(seed, "attack", D20) for seed in range(300)} == set(range(1, 21))


def test_a_seed_does_not_answer_a_choice():
    ask = {"choices": {"knockdown": "ask"}, "target": {}, "rolls": {"toughness": 14}}
    assert ruling(THROW | ask)["needs"]["key"] == "knockdown"


def test_seeds_give_the_rulings_and_odds_that_they_gave_in_the_first_release():
    for line in Path(__file__).with_name("seeded.jsonl").read_text(encoding="utf-8").splitlines():
        then = json.loads(line)
        request = then.pop("request")
        odds = knockback.odds(request).to_dict()["summary"]
        now = {"ruling": knockback.resolve(request).to_dict(), "odds": odds}
        assert part_of(now, then) == then, request
