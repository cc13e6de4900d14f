"""What the players' view leaves out."""

import msgspec
import pytest

from knockback._services.fights import view_for_players
from tests.fight.table import Table, duel, wall_at


def seen(table):
    return view_for_players(table.name)


def text(table):
    return msgspec.json.encode(msgspec.structs.replace(seen(table), id="")).decode()


@pytest.mark.parametrize("trade", [4, 1], ids=["flight", "stumble"])
def test_a_hidden_bystander_is_something(trade):
    table = duel(bystander_damage=True)
    table.add("Lurker", [12.5, 2.5], hidden=True, toughness=3)
    table.punch(trade=trade, rolls={"bystander": 10})
    assert "Lurker" not in text(table)
    assert "into something" in seen(table).log[-1].entry.headline


@pytest.mark.parametrize("name", ["lurker", "the Shade", "(X)", "a\nb", "Dr. ?", "Villain 2", "影"])
def test_a_hidden_attacker_is_something_whatever_its_name(name):
    table = duel()
    table.add(name, [7.5, -2.5], hidden=True, strength=12)
    table.punch(by=name)
    assert seen(table).log[-1].entry.headline.startswith("Something knocks Villain 45 ft")


def test_a_hidden_token_is_in_neither_the_state_nor_the_turns_nor_the_log():
    table = duel()
    table.add("Lurker", [77.5, 77.5], hidden=True, initiative=50)
    table.do("initiative", seed=1)
    assert seen(table).turns.current is None
    table.do("manoeuvre", who="Lurker", name="brace")
    view, lurker = seen(table), table["Lurker"].id
    assert lurker not in [*view.status, *view.turns.order]
    assert "Lurker" not in text(table)
    assert "77.5" not in text(table)


def test_hiding_a_token_takes_it_out_of_the_earlier_log():
    table = duel()
    table.punch()
    table.edit("Villain", hidden=True)
    assert "Villain" not in text(table)
    assert "52.5" not in text(table)


def test_the_gms_numbers_and_notes_stay_with_the_gm():
    table = duel(wall_at(20, toughness=83))
    table.do("settings", note="The butler did it.")
    table.edit("Villain", toughness=97, dodge=89, bruises=61)
    table.edit("Hero", bruises=2)
    table.punch()
    assert [secret for secret in ("83", "97", "89", "61", "butler") if secret in text(table)] == []
    assert [status.health for status in seen(table).status.values()] == ["2 bruises", None]


def test_a_foes_hit_points_stay_with_the_gm():
    table = Table("victorious")
    table.add("Hero", attacks=[{"damage": 4}])
    table.add("Villain", hp=9876)
    table.do("attack", attacker="Hero", targets=[{"who": "Villain"}], seed=1)
    assert "987" not in text(table)


def test_the_players_are_told_the_units_and_how_high_a_wall_is():
    table = duel(wall_at(20, top_ft=4), wall_at(30))
    table.do("settings", units="m")
    assert seen(table).units == "m"
    assert [wall.top_ft for wall in seen(table).map.walls] == [4, None]
