"""Falls in a fight: off an edge, out of the air, and into someone's arms."""

import pytest

from knockback import KnockbackError
from tests.fight.table import Table, duel, faces, wall_at

KNOCKED_OUT = {"toughness": 1, "catch": 20, "fall": 20, "catcher": 20}
ROOF = {
    "name": "the roof",
    "height_ft": 120,
    "points": [[-20, -20], [20, -20], [20, 20], [-20, 20]],
}
RIVER = {
    "name": "the Hudson",
    "kind": "water",
    "points": [[30, -99], [99, -99], [99, 99], [30, 99]],
}


def rooftop(*areas):
    table = duel()
    for area in (ROOF, *areas):
        table.do("add_area", area=area)
    return table


def flyer_at(altitude_ft):
    table = duel()
    table.edit("Villain", can_fly=True, altitude_ft=altitude_ft)
    return table


def test_a_flyer_whom_a_trap_knocks_out_can_be_caught():
    table = flyer_at(60)
    logged = table.do("damage", who="Villain", amount=20, catcher="Hero", rolls=KNOCKED_OUT)
    assert [die.key for die in logged.entry.dice] == ["toughness", "catch"]
    assert table["Villain"].altitude_ft == 0


def test_the_catcher_can_be_named_afterwards():
    table = flyer_at(60)
    table.do("damage", who="Villain", amount=20, rolls={"toughness": 1})
    logged = table.do(
        "amend", targets=[{"who": "Villain", "catcher": "Hero", "rolls": {"catch": 20}}]
    )
    assert "Hero" in logged.entry.headline


def test_off_the_roof_and_into_the_river():
    table = rooftop(RIVER)
    entry = table.punch(rolls={"toughness": 2, "fall": 20}).entry
    assert entry.headline == (
        "Hero knocks Villain 45 ft off the roof and 120 ft down into the Hudson: "
        "bruised, staggered and prone."
    )
    assert (entry.blows[0].splash, table.fight.feet_ft(2)) == (True, 0)


def test_a_catch_keeps_the_other_dice_and_rolls_for_both():
    table = rooftop()
    table.add("Friend", strength=3)
    table.punch(rolls={"toughness": 9, "fall": 20})
    catch = {"who": "Villain", "catcher": "Friend", "rolls": {"catch": 10, "catcher": 15}}
    table.do("amend", targets=[catch])
    assert faces(table.view.log[-1].entry) == {
        "toughness": 9,
        "catch": 10,
        "fall": 20,
        "catcher": 15,
    }
    assert table["Friend"].bruises == 1
    table.do("undo")
    assert table["Friend"].bruises == 0


def test_nobody_catches_themselves_and_victorious_has_no_catch():
    table = Table("victorious", "other")
    for name in ("Hero", "Villain"):
        table.add(name)
    for each, catcher, words in ((duel(), "Hero", "Someone else"), (table, "Villain", "no rule")):
        with pytest.raises(KnockbackError, match=words):
            each.do("fall", who="Hero", height_ft=30, catcher=catcher)


def test_a_square_never_puts_the_fallen_back_on_the_roof():
    table = duel()
    table.do("add_area", area=ROOF | {"points": [[-20, -20], [52, -20], [52, 20], [-20, 20]]})
    table.edit("Villain", at=[7.2, 2.5])
    table.punch(rolls={"fall": 20})
    assert table.fight.feet_ft(2) == 0


def test_stepping_off_asks_nothing_and_leaves_the_fall_at_hand():
    table = rooftop()
    table.do("move", who="Villain", to=[22.5, 2.5])
    assert (table["Villain"].conditions, table.status("Villain").fall_ft) == ((), 120)
    assert "falls 120 ft" in table.do("fall", who="Villain", rolls={"fall": 20}).entry.headline
    with pytest.raises(KnockbackError, match="Say how far"):
        table.do("fall", who="Villain")


def test_beyond_the_edge_is_a_drop_in_one_step():
    table = duel()
    table.do("map", changes={"width_ft": 30, "height_ft": 30, "outside": {"height_ft": -120}})
    assert table.punch(rolls={"fall": 20}).entry.blows[0].fall.height_ft == 120


def test_one_setting_lets_a_flyer_pass_over_every_wall():
    table = flyer_at(30)
    table.build(wall_at(30))
    assert table.punch().entry.blows[0].travelled_ft == 20.5
    table.do("undo")
    table.do("map", changes={"wall_height_ft": 12})
    assert table.punch().entry.blows[0].travelled_ft == 45


def test_reach_counts_altitude():
    assert "Out of reach" in flyer_at(10).punch().entry.warnings[0]


def test_a_flyer_who_is_knocked_out_by_a_thrown_body_falls_and_is_told_of_once():
    table = flyer_at(60)
    table.do("settings", options={"bystander_damage": True})
    table.add("Drone", [27.5, 2.5], toughness=5, minion=True, can_fly=True, altitude_ft=60)
    headline = table.punch(rolls={"bystander": 1}).entry.headline
    assert headline.endswith("Drone is incapacitated. Drone falls 60 ft.")
    assert table["Drone"].altitude_ft == 0


def test_a_victorious_fall_that_hurts_says_prone():
    table = Table("victorious", fall_damage=2)
    table.add("Thug", hp=30)
    assert table.do("fall", who="Thug", height_ft=30).entry.headline.endswith(
        "hurt (6 hit points) and prone."
    )


def test_a_crossed_outline_is_refused_and_leaves_the_area_as_it_was():
    table = rooftop()
    ((key, roof),) = table.fight.areas.items()
    with pytest.raises(KnockbackError, match="crosses itself"):
        table.do("edit_area", id=key, changes={"points": [[0, 0], [9, 9], [9, 0], [0, 9]]})
    assert table.fight.areas == {key: roof}


@pytest.mark.parametrize("seed", range(5))
def test_both_scenes_of_the_victorious_rule_happen_at_the_bank(seed):
    table = Table(example="riverbank")
    for by, who, words in (("Piston", "Crowbar", "brick wall"), ("Sledge", "Fuse", "the river")):
        target = {"who": who, "rolls": {"attack": 15}}
        assert words in table.do("attack", attacker=by, targets=[target], seed=seed).entry.headline
