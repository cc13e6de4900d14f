"""The GM's last word: adding, editing and removing combatants and walls."""

import pytest

from knockback._errors import KnockbackError
from tests.fight.table import Table, duel, wall_at


def test_copies_are_numbered_and_get_a_square_each():
    table = duel()
    table.do("add", characters=[{"name": "Goon"}], copies=4, at=[12.5, 2.5])
    sheets = table.view.combatants
    assert [sheet.name for sheet in sheets[2:]] == ["Goon 1", "Goon 2", "Goon 3", "Goon 4"]
    assert len({sheet.at for sheet in sheets}) == 6


def test_copies_stay_on_their_side_of_a_wall():
    table = duel(wall_at(20))
    table.do("add", characters=[{"name": "Goon"}], copies=4, at=[22.5, 2.5])
    assert all(sheet.at[0] > 20 for sheet in table.view.combatants[2:])


def test_a_second_of_one_name_gets_a_number_and_the_first_is_still_found():
    table = duel()
    table.add("HERO")
    assert (table["hero"].name, table["hero 2"].name) == ("Hero", "HERO 2")


def test_an_unclear_beginning_names_its_rivals():
    table = duel()
    table.add("Vicar")
    with pytest.raises(KnockbackError, match='"Villain" or "Vicar"'):
        table.edit("vi", bruises=1)


@pytest.mark.parametrize(
    "changes", [{"name": "hero"}, {"name": " "}, {"tougness": 1}, {"conditions": ["sad"]}]
)
def test_a_bad_edit_changes_nothing(changes):
    table = duel()
    before = table.view
    with pytest.raises(KnockbackError):
        table.edit("Villain", **changes)
    assert table.view == before


def test_walls_are_edited_shifted_and_erased_many_at_once():
    table = duel(wall_at(20, toughness=2), wall_at(30))
    ids = list(table.fight.walls)
    table.do("edit_walls", ids=ids, changes={"material": "steel"}, by=[5, 0])
    walls = table.fight.walls.values()
    assert [(wall.start[0], wall.material, wall.toughness) for wall in walls] == [
        (25, "steel", None),
        (35, "steel", None),
    ]
    table.do("remove_walls", ids=ids)
    assert table.walls == []


def test_a_misspelt_material_is_refused_at_once():
    with pytest.raises(KnockbackError, match='Did you mean "steel"'):
        duel(wall_at(20, material="steal"))


def test_everyone_recovers_in_one_action_and_the_holes_stay():
    table = duel(wall_at(20, toughness=1), breakthrough=True)
    table.do("initiative", seed=1)
    table.edit("Hero", bruises=2, defending=True)
    table.punch(rolls={"toughness": 1})
    table.do("recover")
    assert [(each.health, each.tags) for each in table.view.status.values()] == [(None, ())] * 2
    assert (table.fight.turns.round, len(table.walls)) == (0, 2)


def test_recovery_restores_hit_points():
    table = Table("victorious")
    table.add("Hero", hp=20, side="heroes")
    table.edit("Hero", hp=-3)
    assert table["Hero"].conditions == ("prone", "unconscious")
    table.do("recover")
    assert (table["Hero"].hp, table["Hero"].conditions) == (20, ())


def test_a_word_finds_a_combatant_if_only_one_name_has_it():
    table = Table(example="diner")
    assert table["belle"].name == "Wrecking Belle"
    table.add("Southern Belle")
    with pytest.raises(KnockbackError, match="Southern Belle"):
        table["belle"]


def test_putting_one_figure_on_another_is_warned_of():
    assert duel().do("move", who="Hero", to=[7.5, 2.5]).entry.warnings == (
        "Hero is on top of Villain.",
    )


def test_a_new_scale_moves_walls_areas_and_figures_alike():
    table = duel(wall_at(30))
    table.do("add_area", area={"points": [[0, 0], [9, 0], [9, 9]]})
    table.do("map", scale=2)
    assert (table.walls, table["Villain"].at) == ([((60, -95), (60, 105))], (15, 5))
    assert table.view.map.areas[0].points == ((0, 0), (18, 0), (18, 18))


def test_a_thickness_that_counts_for_nothing_is_pointed_out():
    table = duel(wall_at(30))

    def warnings(**changes):
        return table.do("edit_walls", ids=[*table.fight.walls], changes=changes).entry.warnings

    assert "has a material" in warnings(thickness_in=12)[0]
    assert warnings(thickness_in=12, material="stone") == ()


def test_recovery_restores_the_corrected_hit_points_and_not_the_mistyped():
    table = Table("victorious")
    table.add("Thug", hp=300)
    table.edit("Thug", hp=30)
    table.do("damage", who="Thug", amount=10)
    table.do("recover")
    assert table["Thug"].hp == 30
