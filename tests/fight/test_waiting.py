"""A hit that is stored until its dice come. Every step opens the fight's file afresh."""

import pytest

from knockback import KnockbackError
from tests.fight.table import duel, faces, wall_at


def wait(table, *targets, **more):
    aimed_at = [{"who": who} for who in targets or ["Villain"]]
    declared = {"attacker": "Hero", "targets": aimed_at, "choices": {"trade": 4}}
    return table.do("attack", **declared | more, wait=True)


def asked(table):
    """Each open question's key, and the name of who answers it."""
    questions = table.view.pending.questions
    return [(each.key, each.combatant and table[each.combatant].name) for each in questions]


def test_nothing_applies_until_the_hit_is_whole_and_then_it_is_one_action():
    table = duel()
    before, version = table.fight, table.view.version
    assert wait(table, tweaks={"bonus": 5}).status == "waiting"
    for key, who, face in (("attack", "Hero", 15), ("toughness", "Villain", 9)):
        assert asked(table) == [(key, who)]
        assert table.do("answer", rolls={key: face}).status == "waiting"
        assert (table.fight, table.view.version) == (before, version)
    logged = table.do("answer", rolls={"landing": 2})
    assert (logged.version, logged.kind, table.view.pending) == (version + 1, "attack", None)
    assert faces(logged.entry) == {"attack": 15, "toughness": 9, "landing": 2}
    table.do("undo")
    assert table.fight == before


def test_a_hit_that_lacks_nothing_does_not_wait():
    assert duel().punch(wait=True).kind == "attack"


def test_it_is_ruled_on_the_fight_as_it_then_stands_with_the_dice_kept():
    table = duel()
    wait(table)
    table.do("answer", rolls={"toughness": 9})
    table.build(wall_at(30))
    assert asked(table) == [("impact", "Villain")]
    (blow,) = table.do("answer", rolls={"impact": 20}).entry.blows
    assert (blow.travelled_ft, faces(table.view.log[-1].entry)["toughness"]) == (20.5, 9)


def test_a_bystanders_die_is_asked_of_the_bystander():
    table = duel(bystander_damage=True)
    table.add("Clerk", [27.5, 2.5], toughness=5)
    wait(table)
    table.do("answer", rolls={"toughness": 20, "impact": 20})
    assert asked(table) == [("bystander", "Clerk")]


def test_a_choice_is_the_attackers_and_has_its_own_options():
    table = duel()
    wait(table, choices={"knockback": False, "knockdown": "ask"})
    table.do("answer", rolls={"toughness": 10})
    assert asked(table) == [("knockdown", "Hero")]
    with pytest.raises(KnockbackError, match="always"):
        table.do("answer", choices={"knockdown": "maybe"})
    table.do("answer", choices={"knockdown": "always"})
    assert table["Villain"].conditions == ("prone",)


def test_several_targets_are_asked_at_once_and_answer_in_any_order():
    table = duel()
    table.add("Thug", [2.5, 7.5], toughness=10)
    wait(table, "Villain", "Thug")
    assert asked(table) == [("2:toughness", "Villain"), ("3:toughness", "Thug")]
    with pytest.raises(KnockbackError, match="Say whose"):
        table.do("answer", rolls={"toughness": 9})
    table.do("answer", rolls={"thug:toughness": 9, "3:landing": 1})
    assert asked(table) == [("2:toughness", "Villain")]
    table.do("answer", rolls={"toughness": 20, "villain:landing": 20})
    assert (table["Villain"].conditions, table["Thug"].conditions) == ((), ("prone",))


def test_we_roll_the_rest_and_keep_what_was_typed():
    table = duel()
    wait(table)
    table.do("answer", rolls={"toughness": 13})
    table.do("answer", roll_rest=True)
    assert (faces(table.view.log[-1].entry)["toughness"], [*faces(table.view.log[-1].entry)]) == (
        13,
        ["toughness", "landing"],
    )


def test_an_impossible_face_loses_no_earlier_die():
    table = duel()
    wait(table)
    table.do("answer", rolls={"toughness": 13})
    with pytest.raises(KnockbackError, match="20"):
        table.do("answer", rolls={"landing": 21})
    assert asked(table) == [("landing", "Villain")]


def test_an_impossible_face_given_early_can_be_given_again():
    table = duel()
    wait(table)
    table.do("answer", rolls={"landing": 21})
    with pytest.raises(KnockbackError, match="landing"):
        table.do("answer", rolls={"toughness": 13})
    assert table.do("answer", rolls={"toughness": 13, "landing": 12}).kind == "attack"


def test_a_misspelt_key_is_refused():
    table = duel()
    wait(table)
    with pytest.raises(KnockbackError, match='"toughness"'):
        table.do("answer", rolls={"toughnes": 9})
    assert asked(table) == [("toughness", "Villain")]


def test_one_hit_waits_at_a_time_and_a_late_answer_goes_to_no_other():
    table = duel()
    first = wait(table).view.pending.id
    with pytest.raises(KnockbackError, match="Another hit is waiting"):
        wait(table)
    assert table.do("answer", cancel=True).status == "cancelled"
    wait(table)
    with pytest.raises(KnockbackError, match="not waiting"):
        table.do("answer", to=first, rolls={"toughness": 9})


def test_a_retried_request_neither_waits_twice_nor_applies_twice():
    table = duel()
    assert wait(table, request_id="a").view.pending == wait(table, request_id="a").view.pending
    dice = {"rolls": {"toughness": 9, "landing": 20}, "request_id": "b"}
    assert table.do("answer", **dice) == table.do("answer", **dice)
    assert table["Villain"].bruises == 1
