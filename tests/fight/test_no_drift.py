"""What waits, or is corrected, keeps up with the fight."""

import pytest

from knockback._fight.actions import attack
from knockback._fight.history import attempt
from tests.fight.table import duel, faces
from tests.fight.test_causes import ray
from tests.fight.test_round import started

BURST = {"area": {"shape": "burst", "size_ft": 12}}


def wait(table, **more):
    blow = {"attacker": "Hero", "targets": [{"who": "Villain"}], "choices": {"trade": 4}}
    return table.do("attack", **blow | more, wait=True)


def asked(table):
    return [each.key for each in table.view.pending.questions]


@pytest.mark.parametrize(
    ("kind", "fields", "up"),
    [("clear", {"text": "dazed"}, "Villain"), ("remove", {}, "Third")],
)
def test_a_waiting_end_of_turn_goes_with_its_reason(kind, fields, up):
    table = started()
    table.add("Third")
    ray(table, 17)
    table.do("next")
    table.do("next", wait=True)
    table.do(kind, who="Villain", **fields)
    assert (table.view.pending, table.up) == (None, (1, up))


def test_a_hit_on_someone_who_has_gone_is_dropped():
    table = duel()
    wait(table)
    table.do("remove", who="Villain")
    assert table.view.pending is None


@pytest.mark.parametrize("leaving", [("remove", {}), ("move", {"to": [90, 90], "free": True})])
def test_an_area_goes_on_without_one_who_has_left_it(leaving):
    table = duel()
    table.add("Third", [2.5, 7.5])
    wait(table, targets=[], one_off=BURST, area_at=[2.5, 2.5], choices={"knockback": False})
    table.do("answer", rolls={"Third:dodge": 3, "Villain:dodge": 4})
    table.do(leaving[0], who="Third", **leaving[1])
    entry = table.do("answer", rolls={"toughness": 20}).entry
    assert ([blow.target for blow in entry.blows], faces(entry)["dodge"]) == ([2], 4)


def test_undo_takes_back_the_last_die_and_then_the_hit():
    table = duel()
    wait(table)
    table.do("answer", rolls={"toughness": 9})
    assert table.do("undo").status == "waiting"
    assert asked(table) == ["toughness"]
    assert table.do("undo").status == "cancelled"
    assert len(table.view.combatants) == 2


@pytest.mark.parametrize(
    ("seed", "kinds"), [(1, ["attack", "next"]), (None, ["initiative", "next"])]
)
def test_next_turn_finishes_what_waits_if_we_may_roll_and_else_drops_it(seed, kinds):
    table = started()
    wait(table, ask=True)
    table.do("next", seed=seed)
    assert ([each.kind for each in table.view.log[-2:]], table.view.pending) == (kinds, None)
    assert table.up == (1, "Villain")


def test_next_turn_on_a_waiting_end_of_turn_passes_one_turn():
    table = started()
    ray(table, 17)
    table.do("next")
    table.do("next", wait=True)
    table.do("next", seed=1)
    assert (table.up, table.view.pending) == ((2, "Hero"), None)


@pytest.mark.parametrize(("had", "awarded", "left"), [(0, 1, 0), (1, 1, 1), (0, 0, 0)])
def test_a_reroll_is_paid_from_the_hero_points_in_hand_now(had, awarded, left):
    table = duel()
    table.edit("Villain", hero_points=had)
    hit = table.punch(rolls={"toughness": 1}).version
    if awarded:
        table.do("adjust", who="Villain", field="hero_points", by=awarded)
    again = table.do("amend", hit=hit, targets=[{"who": "Villain", "rerolls": {"toughness": 20}}])
    assert table["Villain"].hero_points == left
    assert again.entry.warnings == ("Villain had no hero point to spend on that.",) * (not awarded)
    table.do("amend", targets=[{"who": "Villain", "rolls": {"landing": 2}}])
    assert table["Villain"].hero_points == left


def test_a_correction_may_change_who_is_up_and_says_so():
    table = started()
    table.add("Third")
    table.edit("Villain", toughness=0)
    hit = table.punch(rolls={"toughness": 1}).version
    table.do("next")
    assert table.up == (1, "Third")
    mended = table.do("amend", hit=hit, targets=[{"who": "Villain", "rolls": {"toughness": 20}}])
    assert (table.up, mended.entry.headline[-23:]) == ((1, "Villain"), "Round 1: Villain is up.")


def test_a_hit_can_be_corrected_after_an_arrival_even_into_new_holes():
    table = duel({"from": [20, -20], "to": [20, 20], "toughness": 1}, breakthrough=True)
    hit = table.punch(tweaks={"bonus": 0}, rolls={"attack": 1}).version
    table.add("Mayor", [90, 90])
    assert [each.version for each in table.view.amendable] == [hit]
    table.do("amend", hit=hit, targets=[{"who": "Villain", "rolls": {"attack": 19}}], seed=1)
    fight = table.fight
    assert (len(fight.walls), table["Mayor"].id in fight.walls) == (2, False)


def test_a_retry_of_a_hit_that_waited_does_not_hit_twice():
    table = duel()
    wait(table, request_id="once")
    done = table.do("answer", roll_rest=True, request_id="the answer")
    assert wait(table, request_id="once") == done
    assert table.do("answer", roll_rest=True, request_id="the answer") == done
    assert table.view.version == done.version


def test_a_hit_over_three_requests_is_played_three_times(monkeypatch):
    table, counts = duel(), {"carry_out": 0, "declared": 0}

    def count(module, name):
        real = getattr(module, name)

        def counted(*given):
            counts[name] += 1
            return real(*given)

        monkeypatch.setattr(module, name, counted)

    count(attempt, "carry_out")
    count(attack, "declared")
    wait(table)
    table.do("answer", rolls={"toughness": 9})
    table.do("answer", rolls={"landing": 2})
    assert (counts, table.view.pending) == ({"carry_out": 3, "declared": 3}, None)
