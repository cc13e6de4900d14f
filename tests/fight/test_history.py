"""Versions, undo, redo, and correcting the last hit."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._errors import KnockbackError, StaleError
from knockback._fight.action_types import Action
from knockback._fight.actions.dispatch import carry_out
from knockback._schema.checking import checked
from knockback._store import fights_folder
from knockback._store.store import Store
from tests.fight.table import Table, duel, faces, wall_at


def amend(table, **correction):
    return table.do("amend", targets=[{"who": "Villain", **correction}])


def test_the_version_goes_up_by_one_with_a_hit_a_miss_an_undo_and_a_redo():
    table = duel()
    first = table.view.version
    miss = {"tweaks": {"bonus": 0}, "rolls": {"attack": 1}}
    done = [table.punch(), table.punch(**miss), table.do("undo"), table.do("redo")]
    assert [each.version - first for each in done] == [1, 2, 3, 4]
    assert table.view.version == first + 4


def test_a_missing_die_stores_nothing_even_for_the_targets_that_had_theirs():
    table = duel()
    table.add("Thug", [12.5, 2.5])
    before = table.view
    targets = [{"who": "Villain"}, {"who": "Thug", "rolls": {"toughness": 1}}]
    paused = table.do("attack", attacker="Hero", targets=targets)
    assert paused.status == "needs"
    assert (paused.target, paused.needs.key) == (table["Villain"].id, "toughness")
    assert table.view == before


def test_a_stale_action_is_told_what_it_missed():
    table = duel()
    seen = table.view.version
    table.edit("Villain", bruises=1)
    with pytest.raises(StaleError, match="Villain: Bruises 1"):
        table.punch(version=seen)
    assert table["Villain"].at == (7.5, 2.5)


def test_a_double_click_applies_once():
    table = duel()
    click = {"version": table.view.version, "request_id": "one", "rolls": {"toughness": 12}}
    assert table.punch(**click) == table.punch(**click)
    assert table["Villain"].bruises == 1


def test_undo_takes_one_action_and_does_not_run_on_into_earlier_turns():
    table = duel()
    table.do("initiative", seed=1)
    table.punch(rolls={"toughness": 12})
    table.do("next")
    before = table.fight
    table.punch(rolls={"toughness": 12})
    table.do("undo")
    assert table.fight == before


def test_a_new_action_ends_redo():
    table = duel()
    table.punch()
    table.do("undo")
    table.edit("Hero", bruises=1)
    with pytest.raises(KnockbackError, match="nothing to redo"):
        table.do("redo")


def test_undo_cannot_take_an_example_apart():
    with pytest.raises(KnockbackError, match="nothing to undo"):
        Table(example="diner").do("undo")


def test_one_die_is_corrected_and_the_seeded_others_are_kept():
    table = duel()
    hit = table.do(
        "attack", attacker="Hero", targets=[{"who": "Villain"}], choices={"trade": 4}, seed=5
    )
    corrected = amend(table, rolls={"toughness": 12})
    assert faces(corrected.entry) == faces(hit.entry) | {"toughness": 12}
    assert (table["Villain"].bruises, table["Villain"].at) == (1, (52.5, 2.5))
    assert [each.kind for each in table.view.log].count("attack") == 1


def test_correcting_a_hit_to_a_miss_mends_the_wall():
    table = duel(wall_at(20, toughness=1), breakthrough=True)
    before = table.walls
    table.punch(tweaks={"bonus": 0}, rolls={"attack": 15})
    amend(table, rolls={"attack": 2})
    assert (table.walls, table["Villain"].at) == (before, (7.5, 2.5))


def test_corrections_are_undone_and_redone_one_by_one():
    table = duel()
    table.punch()
    states = [table.fight]
    for face in (12, 7):
        amend(table, rolls={"toughness": face})
        states.append(table.fight)
    for step, state in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)]:
        table.do(step)
        assert table.fight == states[state]


@pytest.mark.parametrize(("first", "again", "bruises"), [(2, 3, 0), (2, 11, 1), (13, 11, 0)])
def test_a_hero_point_raises_a_low_reroll_and_the_better_stands(first, again, bruises):
    table = duel()
    table.punch(rolls={"toughness": first})
    amend(table, rerolls={"toughness": again})
    assert table["Villain"].bruises == bruises


def test_a_second_hero_point_cannot_throw_away_the_first_reroll():
    table = duel()
    table.punch(rolls={"toughness": 2})
    amend(table, rerolls={"toughness": 20})
    with pytest.raises(KnockbackError, match="already"):
        amend(table, roll_again=["toughness"])


def test_a_hero_points_reroll_stays_the_same_while_more_dice_are_asked_for():
    table = duel()
    miss = [{"who": "Villain", "rolls": {"attack": 2}}]
    table.do("attack", attacker="Hero", targets=miss, tweaks={"bonus": 0})
    tries = [amend(table, roll_again=["attack"]) for _ in range(8)]
    assert {each.needs.key for each in tries} == {"toughness"}
    assert len({step.text for each in tries for step in each.steps if step.rule == "M39"}) == 1


def test_a_thing_can_be_marked_as_giving_way_afterwards():
    table = duel(wall_at(20))
    (crash,) = table.punch().entry.blows[0].crashes
    table.do("amend", marks=[{"things": crash.things, "gives_way": True}])
    assert table["Villain"].at == (52.5, 2.5)


def test_only_a_hit_can_be_amended():
    with pytest.raises(KnockbackError, match="not a hit"):
        amend(duel(), rolls={"toughness": 1})


def order(kind, **fields):
    return st.fixed_dictionaries({"do": st.just(kind), **fields})


who = st.integers(1, 6)
seeds = st.integers(0, 999)
points = st.tuples(st.floats(0, 110), st.floats(0, 70))
targets = st.lists(who, min_size=1, max_size=3, unique=True).map(
    lambda ids: [{"who": each} for each in ids]
)
orders = st.one_of(
    order("attack", attacker=st.just(1), targets=targets, seed=seeds),
    order("attack", attacker=who, targets=targets, seed=seeds, choices=st.just({"trade": 6})),
    order("move", who=who, to=st.none() | points, snap=st.booleans()),
    order("manoeuvre", who=who, name=st.sampled_from(["brace", "defend", "stand"])),
    order("add", characters=st.just([{"name": "Extra"}]), copies=st.integers(1, 3), at=points),
    order("add_walls", walls=st.tuples(st.fixed_dictionaries({"from": points, "to": points}))),
    order("initiative", seed=seeds, afresh=st.booleans()),
    order("remove", who=who),
    order("recall", who=who),
    order("next"),
    order("recover"),
)


@settings(max_examples=20)
@given(st.sampled_from(["diner", "glasshouse"]), st.lists(orders, min_size=6, max_size=14))
def test_a_reloaded_fight_equals_the_live_one_and_undo_retraces_it(example, script):
    with suppress(KnockbackError):
        fights_folder.delete(Store.usual(), "test")
    table = Table(example=example)
    states = [table.fight]
    for data in script:
        try:
            live = carry_out(states[-1], checked(data, Action)).fight
        except KnockbackError:
            continue
        table.do(data["do"], **data)
        assert table.fight == live
        states.append(live)
    for state in reversed(states[:-1]):
        table.do("undo")
        assert table.fight == state
    for state in states[1:]:
        table.do("redo")
        assert table.fight == state


def test_a_correction_goes_to_the_hit_that_it_names_and_not_to_a_newer_one():
    table = duel()
    table.add("Thug", [2.5, 7.5], toughness=10)
    first = table.punch().version
    table.punch("Thug")
    table.do("amend", hit=first, targets=[{"who": "Villain", "rolls": {"toughness": 12}}])
    assert (table["Villain"].bruises, table["Thug"].bruises) == (1, 0)
    assert table["Thug"].at == (2.5, 52.5)
    with pytest.raises(KnockbackError, match="corrected since"):
        table.do("amend", hit=first, targets=[{"who": "Villain", "rolls": {"toughness": 1}}])


def test_a_hit_is_declared_anew_with_its_dice_even_after_the_turn_has_passed():
    table = duel()
    table.do("initiative", totals=[{"who": "Hero", "total": 20}], seed=1)
    hit = table.punch(trade=3, rolls={"toughness": 13}).version
    table.do("move", who="Hero", to=[2.5, 7.5])
    table.do("next")
    anew = {"do": "attack", "attacker": "Hero", "targets": [{"who": "Villain"}]}
    (blow,) = table.do("amend", hit=hit, attack=anew | {"choices": {"trade": 5}}).entry.blows
    assert (faces(table.view.log[-1].entry)["toughness"], blow.travelled_ft) == (13, 60)
    assert (table["Hero"].at, table.up) == ((2.5, 7.5), (1, "Villain"))


def test_a_hit_that_a_later_action_depends_on_is_left_alone():
    table = duel()
    hit = table.punch(rolls={"landing": 1}).version
    table.do("manoeuvre", who="Villain", name="stand")
    before = table.fight
    with pytest.raises(KnockbackError, match=r"depends on that hit \(Villain stands up"):
        table.do("amend", hit=hit, targets=[{"who": "Villain", "rolls": {"landing": 20}}])
    assert table.fight == before


def test_each_die_is_named_by_its_owner_purpose_and_result():
    dice = duel().punch(tweaks={"bonus": 5}, rolls={"attack": 15, "toughness": 12}).entry.dice
    assert [(die.label, die.failed) for die in dice[:2]] == [
        ("Hero, to hit: 15, made", False),
        ("Villain, Toughness against the hit: 12, failed", True),
    ]


def test_our_reroll_in_a_hit_of_real_dice_rolls_no_later_die():
    table = duel()
    table.edit("Villain", toughness=12)
    table.do(
        "attack",
        attacker="Hero",
        targets=[{"who": "Villain", "rolls": {"toughness": 1}}],
        choices={"trade": 4, "knockdown": "always"},
    )
    assert amend(table, roll_again=["toughness"]).needs.key == "landing"


def test_other_debris_dice_are_rolled_afresh():
    table = Table("victorious")
    for name in ("Hero", "Villain"):
        table.add(name)
    behind = {"obstacles": [{"at_ft": 5, "debris": "1d4"}], "rolls": {"save": 1, "debris": 3}}
    table.do("attack", attacker="Hero", tweaks={"damage": 4}, targets=[{"who": "Villain"} | behind])
    marks = [{"things": ["obstacle:0"], "debris": "2d6"}]
    needs = table.do("amend", marks=marks).needs
    assert (needs.key, needs.dice) == ("debris", "2d6")


def test_a_prompt_names_its_target_where_there_are_several():
    table = duel()
    table.add("Thug", [2.5, 12.5])
    assert table.punch("Villain", "Thug", tweaks={"bonus": 5}).needs.prompt.startswith(
        "Hero rolls to hit (Thug)"
    )


def test_a_fight_made_again_under_its_name_is_another_fight():
    old = Table().view.id
    fights_folder.delete(Store.usual(), "test")
    assert Table().view.id != old
