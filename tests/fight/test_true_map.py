"""The map is what it looks like."""

import pytest

from knockback import KnockbackError
from tests.fight.table import duel, wall_at

RIVER = {"kind": "water", "points": [[20, -50], [60, -50], [60, 50], [20, 50]]}


def opening(table, kind, **traits):
    table.build({"from": [30, 0], "to": [30, 5], "kind": kind, **traits})
    return next(key for key, wall in table.fight.walls.items() if wall.kind == kind)


def flight_ft(table):
    (blow,) = table.punch().entry.blows
    table.do("undo")
    return blow.travelled_ft


@pytest.mark.parametrize(("kind", "traits"), [("window", {}), ("door", {"open": True})])
def test_an_opening_takes_its_stretch_of_wall_and_erasing_it_gives_that_back(kind, traits):
    table = duel(wall_at(30, material="brick"))
    key = opening(table, kind, **traits)
    assert flight_ft(table) == 45
    table.do("remove_walls", ids=[key])
    assert (flight_ft(table), {wall.material for wall in table.fight.walls.values()}) == (
        20.5,
        {"brick"},
    )


def test_an_opening_that_is_slid_along_takes_its_new_stretch():
    table = duel(wall_at(30))
    table.do("edit_walls", ids=[opening(table, "window")], by=[0, 20])
    walls = [
        (each.start[1], each.end[1]) for each in table.fight.walls.values() if each.kind == "wall"
    ]
    assert sorted(walls) == [(-47.5, 0), (0, 5), (5, 20), (25, 52.5)]


def test_a_door_across_a_wall_takes_none_of_it():
    table = duel(wall_at(30))
    table.build({"from": [28, 0], "to": [33, 0], "kind": "door"})
    assert len(table.walls) == 2


def test_a_ceiling_under_its_ground_and_a_top_under_its_bottom_are_refused():
    with pytest.raises(KnockbackError, match="above its own ground"):
        (table := duel()).do("add_area", area=RIVER | {"height_ft": 20, "ceiling_ft": 10})
    with pytest.raises(KnockbackError, match="above its bottom"):
        table.build(wall_at(30, top_ft=5, bottom_ft=8))


def test_a_new_map_asks_before_it_erases_ground_and_keeps_no_old_drop(cli):
    table = duel()
    table.do("add_area", area=RIVER)
    old = {"width_ft": 99, "height_ft": 99, "outside": {"height_ft": -90}, "wall_height_ft": 3}
    table.do("map", changes=old)
    line = "import tests/importers/files/cellar.dd2vtt --fight test"
    assert "has a map already" in cli(line, status=2).output
    cli(line, "--force")
    assert (table.view.map.outside, table.view.map.wall_height_ft) == (None, None)


def test_newcomers_arrive_on_dry_ground_and_the_camps_apart():
    table = duel()
    table.do("add_area", area=RIVER)
    table.do("add", characters=[{"name": "Thug"}], copies=9, at=[27.5, 2.5], snap=True)
    assert all(not 20 <= each.at[0] <= 60 for each in table.view.combatants)
    for each in table.view.combatants:
        table.do("remove", who=each.id)
    table.do("add", characters=[{"side": "heroes"}, {"side": "villains"}], copies=2, apart=True)
    (x1, x2, x3, x4) = (each.at[0] for each in table.view.combatants)
    assert min(x3, x4) - max(x1, x2) >= 20


@pytest.mark.parametrize(("wall", "is_noted"), [(wall_at(10), True), (wall_at(10, 0, 5), False)])
def test_a_move_through_a_wall_is_noted_unless_there_is_a_way_round(wall, is_noted):
    warnings = duel(wall).do("move", who="Villain", to=[17.5, 2.5]).entry.warnings
    assert warnings == ("Villain went through the wall.",) * is_noted


@pytest.mark.parametrize("ledge", ["0:40", "0ft:40"])
def test_a_ledge_right_behind_the_target_is_fallen_from(cli, ledge):
    assert "falls 40 ft" in cli(f"hit mm3 --strength 8 --trade 4 --ledge {ledge}").output


def test_the_story_leaves_out_the_setting_up_and_says_what_rule_changed(cli):
    table = duel(wall_at(30))
    table.do("move", who="Hero", to=[2.5, 7.5], free=True)
    table.do("settings", options={"feet_per_point": 10})
    story = cli("fight log test --markdown --gm").output
    assert "Feet per point is 10 (was 15)" in story
    assert "Drew" not in story and "moves" not in story


def test_markdown_is_for_the_players_unless_it_is_the_gms(cli):
    table = duel()
    table.add("Mayor Grimm", [2.5, 7.5], hidden=True, strength=9)
    table.do("remind", who="Villain", text="a robot")
    table.punch("Hero", by="Mayor", rolls={"toughness": 13})
    for command in ("log", "show"):
        told, all_of_it = (
            cli(f"fight {command} test --markdown {flag}").output for flag in ("", "--gm")
        )
        assert all(word in all_of_it and word not in told for word in ("Grimm", "robot"))
    assert "Hero, toughness 13" in cli("fight log test --markdown").output
    assert "Grimm" not in cli("fight undo test --markdown").output
