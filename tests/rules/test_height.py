"""M41 to M48 and V12 to V14, each as a change to its game's plain hit."""

import pytest

from knockback import KnockbackError
from tests.rules.test_mm3 import BREAKTHROUGH, hit, walls
from tests.rules.test_victorious import PUNCH
from tests.strategies import picked, request_of, rows, ruling


def ledge(from_ft, drop_ft, **traits):
    return {"ground": [{"from_ft": from_ft, "height_ft": -drop_ft, **traits}]}


def on_map(**parts):
    return {"scene": {"attacker_at": [-5, 0], "target_at": [0, 0], **parts}}


def strip(left, right, **traits):
    return {"points": [[left, -20], [right, -20], [right, 20], [left, 20]], **traits}


def fence(**traits):
    return on_map(walls=[{"from": [12, -9], "to": [12, 9], **traits}])


# fmt: off
DICE = {"rolls.fall": 19}
STUMBLE = {"choices.trade": 1}
UP, DOWN = {"choices.direction": "up"}, {"choices.direction": "down"}
FLYER = {"target.can_fly": True, "target.conditions": ["airborne"], "target.altitude_ft": 60}
CATCH = ledge(10, 120) | {"catcher": {"strength": 3, "dexterity": 1}}

MM3 = {
    "M41 a 3 ft rise is cleared": (ledge(10, -3), {"impacts": [], "travelled_ft": 45}),
    "M41 a higher one never breaks": (
        BREAKTHROUGH | ledge(10, -4, toughness=1), {"impacts.broke": [False], "travelled_ft": 10}),
    "M41 a wall at the same distance comes first": (
        ledge(10, -9, name="cliff") | walls((10, 1), name="fence", gives_way=True),
        {"impacts.name": ["fence", "cliff"]}),
    "M41 the throw is level, so a gap is crossed": (
        {"ground": [{"from_ft": 5, "height_ft": -100}, {"from_ft": 20}]},
        {"fall": None, "travelled_ft": 45}),
    "M41 a flight that ends at the edge has not left it": (ledge(45, 120), {"fall": None}),
    "M41 a wall 3 ft high is cleared": (fence(top_ft=3), {"travelled_ft": 45}),
    "M41 a higher one is struck": (fence(top_ft=3.1), {"travelled_ft": 10}),
    "M41 a lintel at head height is passed under": (fence(bottom_ft=5), {"travelled_ft": 45}),
    "M41 a flyer passes over a wall": (fence(top_ft=12) | FLYER, {"travelled_ft": 45}),
    "M41 but not one with no top": (fence() | FLYER, {"travelled_ft": 10}),
    "M41 the last area counts": (
        on_map(areas=[strip(10, 99, height_ft=-50), strip(40, 50, height_ft=-20)]),
        {"fall.height_ft": 20}),
    "M42 a drop at the stumble's very end": (
        STUMBLE | ledge(6, 120), {"travelled_ft": 5, "fall": None}),
    "M42 one that is nearer than a foot": (STUMBLE | ledge(0.5, 120), {"travelled_ft": 0}),
    "M42 the airborne stumble on": (
        STUMBLE | FLYER | ledge(3, 120),
        {"travelled_ft": 6, "fall": None, "target.altitude_ft": 180}),
    "M43 up is aimed": (UP | {"attack.bonus": 5}, {"needs.bonus": 3}),
    "M43 an upward stumble goes nowhere": (UP | STUMBLE, {"travelled_ft": 0, "fall": None}),
    "M43 a ceiling may break": (
        UP | BREAKTHROUGH | on_map(areas=[strip(-9, 9, ceiling_ft=15, toughness=1)]),
        {"impacts.at_ft": [10], "impacts.broke": [True], "fall.height_ft": 40}),
    "M43 the pavement never does": (
        DOWN | BREAKTHROUGH | ledge(0, 0, toughness=1), {"impacts.broke": [False], "fall": None}),
    "M43 a roof below counts as the ground": (
        DOWN | FLYER | walls((20, 8)), {"travelled_ft": 20, "fall": None, "posture": "prone"}),
    "M44 a plain bruise upsets no flyer": (
        FLYER | {"choices": {"knockback": False}, "rolls.toughness": 10},
        {"posture": "airborne", "target.altitude_ft": 60, "rolls": {"toughness": 10}}),
    "M44 M45 a newly stunned flyer falls with no check": (
        FLYER | {"choices": {"knockback": False}, "rolls.affliction": 1,
                 "attack.affliction": {"rank": 5, "conditions": [["stunned"]]}},
        {"fall.height_ft": 60, "target.altitude_ft": 0}),
    "M45 a flyer hovers even after a hard impact": (
        FLYER | walls((10, 8)), {"posture": "airborne", "target.altitude_ft": 60}),
    **{f"M46 {feet} ft is rank {rank}": (ledge(10, feet), {"fall.rank": rank}) for feet, rank in
       ((7, 2), (15, 2), (16, 4), (30, 4), (31, 6), (250, 10), (1800, 16), (900_000, 16))},
    "M46 water does not go below 0": (
        ledge(10, 10, kind="water"), {"fall.rank": 0, "posture": "standing"}),
    "M46 the ground's own modifier": (ledge(10, 30, fall_modifier=3), {"fall.rank": 7}),
    "M46 Safe Fall fails the stunned": (
        ledge(10, 30) | {"target.safe_fall": True, "target.conditions": ["stunned"]},
        {"fall.rank": 4}),
    "M46 an uppercut from the air hurts as the fall from there would": (
        UP | FLYER | {"rolls.landing": 1}, {"fall.height_ft": 105, "fall.rank": 6}),
    "M47 the check is Dexterity": (CATCH, {"needs.key": "catch", "needs.bonus": 1, "needs.dc": 5}),
    "M47 both resist what is left": (
        CATCH | {"rolls.catch": 4}, {"fall.rank_left": 5, "fall.catcher_rank": 5}),
    "M47 a fumble helps nobody": (
        CATCH | {"rolls.catch": 3},
        {"fall.caught": False, "fall.rank_left": 8, "fall.catcher_rank": None}),
    "M47 weakness adds nothing": (
        CATCH | {"catcher.strength": -2, "rolls.catch": 9}, {"fall.rank_left": 8}),
    "M47 the stunned catch nobody": (
        CATCH | {"catcher.conditions": ["stunned"]}, {"fall.caught": False}),
    "M48 the tumble comes after the catch": (
        CATCH | {"target.acrobatics": 5, "rolls.catch": 9, "rolls.fall_tumble": 10},
        {"fall.rank_left": 2, "fall.catcher_rank": 5, "posture": "prone"}),
    "M48 the hit's bruise counts against the fall": (
        ledge(10, 120) | {"rolls": {"toughness": 10}},
        {"needs.key": "fall", "needs.bonus": 9, "needs.dc": 23}),
}

HURTS = {"options.fall_damage": 2, "target.hp": 100}
VICTORIOUS = {
    "V12 a fall does no harm unasked": (
        ledge(10, 50) | {"target.hp": 10}, {"fall.height_ft": 50, "target.hp": 6}),
    "V12 each full 10 ft counts": (
        HURTS | ledge(10, 39), {"fall.damage_taken": 6, "damage_taken": 4}),
    "V12 at most 20 times": (HURTS | ledge(10, 900), {"fall.damage_taken": 40}),
    "V12 reduction comes off the total once": (
        HURTS | ledge(10, 50) | {"target.damage_reduction": 1}, {"fall.damage_taken": 9}),
    "V12 it floors an acrobat": (
        HURTS | ledge(10, 50) | {"target.acrobat": True, "rolls.landing": 20},
        {"posture": "prone"}),
    "V12 a flyer who makes the roll stays up": (
        ledge(10, 50) | {"target.can_fly": True, "rolls.landing": 20},
        {"fall": None, "target.altitude_ft": 50}),
    "V12 a cliff stops the throw": (ledge(10, -10), {"travelled_ft": 10}),
    "V13 exactly 5 ft a point holds": (BREAKTHROUGH | walls((10, 2)), {"travelled_ft": 10}),
    "V13 more breaks through, at that cost": (BREAKTHROUGH | walls((9, 2)), {"travelled_ft": 10}),
    "V13 a creature never breaks": (
        BREAKTHROUGH | walls((5, 0), creature=True), {"impacts.broke": [False]}),
    "V13 nor what has no Toughness": (
        BREAKTHROUGH | {"obstacles": [{"at_ft": 1}]}, {"travelled_ft": 1}),
    "V13 what gives way costs nothing": (
        BREAKTHROUGH | walls((5, 2), gives_way=True), {"travelled_ft": 20}),
    "V14 debris can knock out the thrown before the landing": (
        walls((5, 2), debris=6) | {"options.debris_hurts_thrown": True, "target.hp": 10,
                                   "target.acrobat": True},
        {"target.hp": 0, "target.conditions": ["prone", "unconscious"], "distance_ft": 20}),
    "V14 is off unless asked for": (walls((5, 2), debris=6) | {"target.hp": 10}, {"target.hp": 6}),
}

REFUSED = {
    "crosses itself": on_map(areas=[{"points": [[0, 0], [9, 9], [9, 0], [0, 9]]}]),
    "encloses nothing": on_map(areas=[{"points": [[0, 0], [4, 4], [9, 9]]}]),
    "1,000": on_map(areas=[strip(0, 9)] * 1001),
    "50,000": on_map(areas=[{"points": [[x, x % 2 + 1] for x in range(59)] + [[30, -9]]}] * 900),
    "from its areas": on_map() | ledge(10, 10),
    "same distance": {"ground": [{"from_ft": 5}, {"from_ft": 5, "height_ft": -9}]},
    "Direction": UP | {"choices.knockback": False, "choices.trade": 0},
    "toward": UP | on_map(toward=[9, 9]),
}
# fmt: on


@pytest.mark.parametrize(("change", "expected"), **rows(MM3))
def test_mm3(change, expected):
    assert picked(hit(DICE, change), expected) == expected


@pytest.mark.parametrize(("change", "expected"), **rows(VICTORIOUS))
def test_victorious(change, expected):
    assert picked(ruling(request_of("victorious", PUNCH, change)), expected) == expected


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(KnockbackError, match=cause):
        hit(REFUSED[cause])
