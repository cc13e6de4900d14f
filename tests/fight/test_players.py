"""What the players' view leaves out."""

import msgspec
import pytest

from knockback._fight.views.gm import RECENT_ENTRIES
from knockback._services.fights import view_for_players
from knockback._store.store import Store
from tests.fight.table import Table, duel, wall_at


def seen(table):
    return view_for_players(Store.usual(), table.name)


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


def headlines(table):
    return [each.entry.headline for each in seen(table).log]


def test_removing_a_hidden_combatant_does_not_put_its_name_back():
    table = duel()
    table.punch()
    table.edit("Villain", hidden=True)
    table.do("remove", who="Villain")
    assert "Villain" not in text(table)
    assert headlines(table)[0].startswith("Hero knocks something")


def test_what_was_done_in_hiding_stays_untold_once_seen():
    table = duel()
    table.edit("Villain", hidden=True)
    table.do("manoeuvre", who="Villain", name="brace")
    table.edit("Villain", hidden=False)
    assert headlines(table) == []


def test_a_hit_between_the_hidden_is_not_told_whatever_the_others_are_called():
    table = Table()
    table.add("Ash", [2.5, 52.5], side="heroes")
    table.add("Masher", [2.5, 2.5], hidden=True, strength=12)
    table.add("Watchman", [7.5, 2.5], hidden=True)
    table.punch("Watchman", by="Masher")
    assert headlines(table) == []


def test_a_hidden_name_inside_a_seen_one_masks_nothing():
    table = duel()
    table.add("Her", hidden=True)
    table.punch()
    assert headlines(table)[0].startswith("Hero knocks Villain")


def test_a_villain_who_is_added_hidden_is_never_seen():
    table = duel()
    before = seen(table)
    table.add("Lurker", [77.5, 77.5], hidden=True)
    after = seen(table)
    assert after == msgspec.structs.replace(before, version=after.version, revision=after.revision)


@pytest.mark.parametrize(
    ("order", "markers"),
    [
        ("Hero Lurker Villain", ["1 Hero", "1 Hero", "1 Villain", "2 Hero"]),
        ("Lurker Hero Villain", ["1 None", "1 Hero", "1 Villain", "1 Villain", "2 Hero"]),
        ("Hero Fallen Lurker Villain", ["1 Hero", "1 Hero", "1 Villain"]),
        ("Lurker Hero Villain Fallen", ["1 None", "1 Hero", "1 Villain", "1 Villain"]),
    ],
)
def test_on_a_hidden_turn_the_marker_stays_on_the_last_one_seen(order, markers):
    table = duel()
    table.add("Lurker", hidden=True)
    if "Fallen" in order:
        table.add("Fallen", conditions=["incapacitated"])
    table.do(
        "initiative", totals=[{"who": who, "total": -at} for at, who in enumerate(order.split())]
    )
    for marker in markers:
        turns = seen(table).turns
        assert f"{turns.round} {turns.current and table[turns.current].name}" == marker
        table.do("next")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("move", {"who": "Hero", "to": [2.5, 52.5]}),
        ("next", {}),
        ("manoeuvre", {"who": "Lurker", "name": "defend", "force": True}),
    ],
)
def test_the_story_outlasts_the_gms_chores_and_has_none_of_them(kind, fields):
    table = duel()
    table.add("Lurker", hidden=True)
    table.do("initiative", seed=1)
    table.punch()
    story = headlines(table)
    for _ in range(RECENT_ENTRIES + 1):
        table.do(kind, **fields)
    assert headlines(table) == story
    assert len(story) == 1


def test_a_secret_door_is_a_wall_until_it_is_open():
    table = duel(
        wall_at(20, kind="door", secret=True), wall_at(30, kind="door", secret=True, open=True)
    )
    assert [wall.kind for wall in seen(table).map.walls] == ["wall", "door"]
