"""A hit on a map: what it strikes, what breaks, and where the figure is put."""

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out
from tests.fight.table import Table, duel, wall_at


def crashes(logged):
    return [(crash.label, crash.broke) for crash in logged.entry.blows[0].crashes]


def test_a_new_map_is_an_open_grid_with_no_edge():
    board = Table().view.map
    assert (board.walls, board.snap, board.width_ft, board.height_ft) == ([], True, None, None)


def test_a_hit_moves_the_target_and_applies_everything():
    table = duel()
    table.punch(rolls={"toughness": 12, "landing": 1})
    villain = table["Villain"]
    assert (villain.at, villain.bruises, villain.conditions) == ((52.5, 2.5), 1, ("prone",))


def test_a_broken_wall_keeps_a_hole_a_body_wide():
    table = duel(wall_at(20, material="wood", toughness=None), breakthrough=True)
    table.punch(trade=6)
    assert table.walls == [((20, -47.5), (20, 0)), ((20, 5), (20, 52.5))]
    assert table["Villain"].at[0] > 20


def test_the_next_body_flies_through_the_hole_untouched():
    table = duel(wall_at(20, toughness=1), breakthrough=True)
    table.punch()
    table.do("move", who="Villain", to=[7.5, 2.5])
    assert crashes(table.punch()) == []


@pytest.mark.parametrize("kind", ["door", "window"])
def test_a_door_or_a_window_goes_whole(kind):
    table = duel(wall_at(20, kind=kind), breakthrough=True)
    table.punch(trade=6)
    assert table.walls == []


def test_a_window_gives_way_even_without_breakthrough():
    table = duel(wall_at(20, kind="window", name="glass"), wall_at(30, toughness=1, name="paper"))
    assert crashes(table.punch()) == [("glass", True), ("paper", False)]


def test_an_open_door_is_not_there_and_stays_on_the_map():
    table = duel(wall_at(20, kind="door", open=True))
    assert crashes(table.punch()) == []
    assert len(table.walls) == 1


@pytest.mark.parametrize("ends", [(-5, 10), (10, -5)])
@pytest.mark.parametrize(("by", "target"), [("Hero", "Villain"), ("Villain", "Hero")])
def test_a_door_blocks_from_both_sides(ends, by, target):
    table = duel(wall_at(20, *ends, kind="door"), wall_at(-10, *ends, kind="door"))
    table.punch(target, by=by, trade=3)
    assert table[target].at == {"Villain": (17.5, 2.5), "Hero": (-7.5, 2.5)}[target]


@pytest.mark.parametrize("places", [(20, 30), (30, 20)])
def test_the_nearer_wall_stops_the_flight_whatever_the_order(places):
    table = duel(*map(wall_at, places))
    table.punch()
    assert table["Villain"].at == (17.5, 2.5)


@pytest.mark.parametrize("x", [20.1, 21, 22.4, 22.5, 23, 24])
def test_snapping_never_drops_a_figure_in_or_beyond_a_wall(x):
    table = duel(wall_at(x))
    table.punch()
    assert table["Villain"].at == (17.5, 2.5)


def test_with_the_grid_off_the_figure_ends_touching_the_wall():
    table = duel(wall_at(21))
    table.do("map", changes={"snap": False})
    table.punch()
    assert table["Villain"].at == (19, 2.5)


def test_a_figure_in_a_tight_corner_can_be_thrown_out_of_it():
    table = duel(wall_at(6.5), {"from": [6.5, 1.5], "to": [12, 1.5]})
    assert crashes(table.punch()) == []
    assert table["Villain"].at == (52.5, 2.5)


def test_a_bystander_stops_the_flight_and_keeps_its_square():
    table = duel()
    table.add("Waiter", [22.5, 2.5], toughness=2)
    assert crashes(table.punch(rolls={"bystander": 1})) == [("Waiter", False)]
    assert (table["Villain"].at, table["Waiter"].at) == ((17.5, 2.5), (22.5, 2.5))
    assert table["Waiter"].bruises == 0


def test_bystander_damage_is_rolled_where_the_option_is_on():
    table = duel(bystander_damage=True)
    table.add("Waiter", [22.5, 2.5], toughness=2)
    logged = table.punch(rolls={"bystander": 6})  # 8 against DC 17: two degrees
    assert (table["Waiter"].bruises, table["Waiter"].conditions) == (1, ("dazed",))
    assert "Waiter is bruised and dazed" in logged.entry.headline


def test_the_thrown_ones_impervious_does_not_protect_the_bystander():
    table = duel(bystander_damage=True)
    table.edit("Villain", impervious=20)
    table.add("Waiter", [22.5, 2.5], toughness=2)
    table.punch(rolls={"bystander": 14})
    assert (table["Villain"].bruises, table["Waiter"].bruises) == (0, 1)


def test_a_bystander_has_its_own_defenses():
    table = duel(bystander_damage=True)
    table.add("Golem", [22.5, 2.5], toughness=8, impervious=8)
    table.punch(rolls={"bystander": 1})
    assert table["Golem"].bruises == 0


def test_a_flight_that_ends_on_a_figure_backs_up():
    table = duel()
    table.add("Ghost", [52.5, 2.5])
    table.punch(marks=[{"things": [f"combatant:{table['Ghost'].id}"], "gives_way": True}])
    assert table["Villain"].at == (47.5, 2.5)


def test_a_mark_lasts_for_one_hit():
    table = duel(wall_at(20))
    table.punch(marks=[{"things": [f"wall:{min(table.fight.walls)}"], "gives_way": True}])
    assert [wall.gives_way for wall in table.fight.walls.values()] == [False, False]


def test_debris_comes_off_hit_points_once_reduced_and_throws_nobody():
    table = Table("victorious")
    table.add("Hero", [2.5, 2.5], attacks=[{"damage": 8}])
    table.add("Villain", [7.5, 2.5], hp=30, damage_reduction=1)
    table.add("Vicar", [22.5, 2.5], hp=10, damage_reduction=2)
    table.do(
        "attack",
        attacker="Hero",
        targets=[{"who": "Villain", "rolls": {"save": 1, "debris": 5}}],
        marks=[{"things": [f"combatant:{table['Vicar'].id}"], "debris": "1d6"}],
    )
    assert (table["Villain"].hp, table["Villain"].at) == (23, (17.5, 2.5))
    assert (table["Vicar"].hp, table["Vicar"].at) == (7, (22.5, 2.5))


@pytest.mark.parametrize("kind", ["point", "wall", "combatant"])
@pytest.mark.parametrize(("face", "end"), [(11, (7.5, 2.5)), (12, (7.5, 27.5))])
def test_aiming_turns_the_flight_and_costs_two(kind, face, end):
    table = duel({"from": [-20, 30], "to": [40, 30]})
    table.add("Waiter", [7.5, 42.5])
    at = {"point": [7.5, 90], "wall": min(table.fight.walls), "combatant": "wait"}[kind]
    table.punch(aim={kind: at}, tweaks={"bonus": 0}, rolls={"attack": face})
    assert table["Villain"].at == end


@pytest.mark.parametrize("aim", [{}, {"point": [7.5, 2.5]}, {"combatant": "Villain"}, {"wall": 99}])
def test_an_aim_that_gives_no_direction_is_refused(aim):
    table = duel()
    with pytest.raises(KnockbackError):
        table.punch(aim=aim)
    assert table["Villain"].at == (7.5, 2.5)


def test_a_flight_off_the_map_shows_its_true_length_and_is_easy_to_take_back():
    table = duel()
    table.do("map", changes={"width_ft": 30, "height_ft": 30})
    table.punch()
    assert table.status("Villain").off_map == "thrown 45 ft, off the map"
    table.do("recall", who="Villain")
    assert (table["Villain"].at, table.status("Villain").off_map) == ((27.5, 2.5), None)


def test_a_flight_of_thousands_of_miles_leaves_a_fight_that_still_works():
    table = duel()
    table.edit("Hero", strength=50, extreme_knockback=True)
    table.punch(trade=20)
    assert "2,000 mi" in table.status("Villain").off_map
    table.do("recall", who="Villain")
    assert max(map(abs, table["Villain"].at)) <= 7.5


def test_with_no_positions_the_gm_says_what_is_behind_the_target():
    table = Table()
    table.add("Hero", strength=12)
    table.add("Villain", toughness=10)
    logged = table.punch(behind=[{"at_ft": 10, "material": "stone", "name": "a statue"}])
    assert crashes(logged) == [("a statue", False)]
    assert (logged.entry.blows[0].travelled_ft, table["Villain"].at) == (10, None)


def test_on_a_map_the_gm_can_name_an_obstacle_for_one_hit():
    table = duel()
    logged = table.punch(behind=[{"at_ft": 10, "toughness": 9}])
    assert (logged.entry.blows[0].travelled_ft, table["Villain"].at) == (10, (17.5, 2.5))
    assert table.walls == []


def test_several_targets_fly_farthest_first_and_come_back_with_one_undo():
    table = duel()
    table.add("Thug", [12.5, 2.5], toughness=10)
    before = table.fight
    blows = table.punch("Villain", "Thug").entry.blows
    assert [blow.target for blow in blows] == [table["Thug"].id, table["Villain"].id]
    assert [blow.end for blow in blows] == [(57.5, 2.5), (52.5, 2.5)]
    table.do("undo")
    assert table.fight == before


@pytest.mark.parametrize("targets", [("Hero",), ("Villain", "vil")])
def test_a_target_is_named_once_and_is_not_the_attacker(targets):
    with pytest.raises(KnockbackError, match="each target once"):
        duel().punch(*targets)


def test_an_illegal_trade_is_refused_with_the_rule_that_forbids_it():
    with pytest.raises(KnockbackError, match=r"at most 6.*M6"):
        duel().punch(trade=7)


@pytest.mark.parametrize(
    ("example", "hero", "villain", "choices"),
    [("diner", "Anvil", "Baron", {"trade": 6}), ("glasshouse", "Lady", "Doctor", {})],
)
def test_an_examples_first_punch_goes_through_something(example, hero, villain, choices):
    table = Table(example=example)
    # A note speaks of the house rule just where its fight turns it on.
    assert ("Breakthrough" in table.view.note) == table.view.options["breakthrough"]
    logged = table.do("attack", attacker=hero, targets=[{"who": villain}], choices=choices, seed=1)
    assert any(broke for _, broke in crashes(logged))


def test_a_name_that_ends_in_a_number_does_not_run_into_the_distance():
    table = duel()
    table.edit("Villain", name="Goon 2")
    assert table.punch("Goon 2").entry.headline.startswith("Hero knocks Goon 2 flying 45 ft")


def test_the_words_the_hole_and_the_figure_agree_all_along_the_diners_front():
    start, told = Table(example="diner").fight, set()
    for y in range(40, 72):
        target = action_types.Target(who="Baron")
        aim = action_types.Aim(point=(50, y))
        punch = action_types.Attack(attacker="Anvil", targets=(target,), aim=aim, seed=1)
        done = carry_out(start, replace(punch, choices={"trade": 4, "to_hit": "hit"}))
        headline, baron = done.entry.headline, done.fight.combatants[start.find("Baron")]
        through, smashed = "through the diner window" in headline, "smashing the diner" in headline
        broken = {start.walls[key].name for key in start.walls.keys() - done.fight.walls.keys()}
        assert through == (baron.at[0] > 50), headline
        assert (through or smashed) == ("the diner window" in broken), headline
        told.add((through, smashed))
    assert told == {(True, False), (False, True), (False, False)}
