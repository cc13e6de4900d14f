"""Initiative, rounds, and what lasts how long (M35-M38, V11)."""

import pytest

from knockback._errors import KnockbackError, OverrulableError
from tests.fight.table import Table, duel, wall_at

DAZING = {"toughness": 8}  # 18 against DC 27, with no trade


def start(table, **totals):
    totals = totals or {"Hero": 20, "Villain": 10}
    table.do("initiative", totals=[{"who": who, "total": total} for who, total in totals.items()])
    return table


def make(table, who, name, **more):
    return table.do("manoeuvre", who=who, name=name, **more)


def order(table):
    return [table[who].name for who in table.fight.turns.order]


def test_turns_go_round():
    table = start(duel())
    seen = [table.up]
    for _ in range(2):
        table.do("next")
        seen.append(table.up)
    assert seen == [(1, "Hero"), (1, "Villain"), (2, "Hero")]


def test_ties_go_to_dodge_then_agility():
    table = Table()
    for name, dodge, agility in [("A", 1, 9), ("B", 2, 0), ("C", 2, 1)]:
        table.add(name, dodge=dodge, agility=agility)
    assert order(start(table, A=5, B=5, C=5)) == ["C", "B", "A"]


def test_victorious_ties_go_to_dexterity():
    table = Table("victorious")
    table.add("A", dex_mod=0)
    table.add("B", dex_mod=1)
    assert order(start(table, A=5, B=5)) == ["B", "A"]


@pytest.mark.parametrize(("game", "sides"), [("mm3", 20), ("victorious", 10)])
def test_initiative_is_the_games_die_plus_the_bonus(game, sides):
    table = Table(game)
    table.do("add", characters=[{"initiative": 30}] * 300)
    table.do("initiative", seed=1)
    assert set(table.fight.turns.totals.values()) == set(range(31, 31 + sides))


def test_a_latecomer_goes_last_until_given_a_total():
    table = start(duel())
    table.add("Late")
    assert order(table) == ["Hero", "Villain", "Late"]
    assert (order(start(table, Late=15)), table.up) == (["Hero", "Late", "Villain"], (1, "Hero"))


def test_the_turn_passes_over_the_fallen_and_from_the_removed():
    table = duel()
    table.add("Thug")
    start(table, Hero=3, Villain=2, Thug=1).edit("Villain", conditions=["incapacitated"])
    table.do("remove", who="Hero")
    assert table.up == (1, "Thug")


def test_dazed_lasts_until_the_end_of_the_targets_next_turn():
    table = start(duel())
    table.punch(trade=0, rolls=DAZING)
    table.do("next")
    assert table["Villain"].conditions == ("dazed",)
    table.do("next")
    assert (table["Villain"].conditions, table["Villain"].bruises) == ((), 1)


def test_dazed_again_in_ones_own_turn_lasts_through_the_next():
    table = start(duel())
    table.punch(trade=0, rolls=DAZING)
    table.do("next")
    table.punch(trade=0, rolls=DAZING)
    table.do("next")
    table.do("next")
    assert table["Villain"].conditions == ("dazed",)
    table.do("next")
    assert table["Villain"].conditions == ()


def test_initiative_can_be_rolled_afresh_for_a_new_round():
    table = start(duel())
    table.do("next")
    table.do("next")
    table.do("initiative", afresh=True, totals=[{"who": "Villain", "total": 99}], seed=1)
    assert table.up == (2, "Villain")


def test_without_initiative_nobody_is_warned_and_the_gm_clears_dazed():
    table = duel()
    table.punch(trade=0, rolls=DAZING)
    table.edit("Villain", reach_ft=50)
    warnings = [table.punch("Hero", by="Villain", trade=0).entry.warnings for _ in range(3)]
    assert (warnings, table["Villain"].conditions) == ([(), (), ()], ("dazed",))


@pytest.mark.parametrize("stance", ["brace", "defend"])
def test_without_initiative_ones_own_next_action_ends_a_stance(stance):
    table = duel()
    make(table, "Villain", stance)
    table.punch()
    assert table.status("Villain").tags
    table.do("move", who="Villain", to=[12.5, 2.5])
    assert table.status("Villain").tags == ()


def test_acting_out_of_turn_is_only_a_warning():
    table = start(duel())
    logged = table.punch("Hero", by="Villain", trade=3)
    assert logged.entry.warnings == ("Villain is acting out of turn.",)
    assert table["Hero"].at != (2.5, 2.5)


@pytest.mark.parametrize(
    ("conditions", "deeds", "warned"),
    [
        ([], "move attack", False),
        ([], "move move", False),
        ([], "attack attack", True),
        ([], "move move attack", True),
        (["dazed"], "attack", False),
        (["dazed"], "move attack", True),
        (["staggered"], "move move", True),
    ],
)
def test_acting_once_too_often_is_only_a_warning(conditions, deeds, warned):
    table = start(duel())
    table.edit("Hero", conditions=conditions)
    for deed in deeds.split():
        logged = table.punch() if deed == "attack" else table.do("move", who="Hero", to=[0, 2.5])
    assert bool(logged.entry.warnings) == warned


@pytest.mark.parametrize(
    ("name", "traits", "face", "cost"),
    [
        ("stand", {}, 1, "move"),
        ("stand", {"instant_up": True}, 1, "free"),
        ("kip_up", {"acrobatics": 5}, 15, "free"),
    ],
)
def test_what_standing_up_costs(name, traits, face, cost):
    table = start(duel())
    table.edit("Hero", conditions=["prone"], **traits)
    make(table, "Hero", name, rolls={"stand": face})
    assert (table["Hero"].conditions, table.fight.turns.spent) == ((), {1: (cost,)})


def test_failing_to_spring_up_costs_nothing_and_can_be_corrected():
    table = start(duel())
    table.edit("Hero", conditions=["prone"], acrobatics=5)
    make(table, "Hero", "kip_up", rolls={"stand": 14})
    assert (table["Hero"].conditions, table.fight.turns.spent) == (("prone",), {1: ("free",)})
    table.do("amend", targets=[{"who": "Hero", "rerolls": {"stand": 5}}])
    assert table["Hero"].conditions == ()


def test_defend_adds_a_die_until_the_next_turn_starts():
    table = start(duel())
    make(table, "Hero", "defend")
    table.do("next")
    paused = table.punch("Hero", by="Villain", trade=0, tweaks={"bonus": 0}, rolls={"attack": 10})
    assert paused.status == "needs"
    assert paused.needs.key == "defend"
    table.do("next")
    assert not table["Hero"].defending


def test_a_brace_ends_the_turn_and_holds_until_the_next_one_starts():
    table = start(duel())
    make(table, "Hero", "brace")
    assert (table.up, table["Hero"].brace) == ((1, "Villain"), "plain")
    table.do("next")
    assert (table.up, table["Hero"].brace) == ((2, "Hero"), None)


def test_a_brace_adds_half_strength_to_mass_and_outlasts_being_moved():
    table = duel()
    make(table, "Villain", "brace")
    assert table.punch(trade=6).entry.blows[0].travelled_ft == 30
    assert table["Villain"].brace == "plain"


@pytest.mark.parametrize(
    ("brace", "bruises"), [("brace", 2), ("brace_vulnerable", 0), ("brace_defenseless", 0)]
)
def test_a_braces_toughness_covers_the_hit_and_the_impact(brace, bruises):
    table = duel(wall_at(20))
    table.edit("Villain", withstand_damage=True)
    make(table, "Villain", brace)
    table.punch(trade=6, rolls={"toughness": 9, "impact": 5})
    assert table["Villain"].bruises == bruises


def test_being_incapacitated_ends_a_brace_after_that_hits_knockback():
    table = duel()
    table.edit("Villain", minion=True)
    make(table, "Villain", "brace")
    logged = table.punch(trade=6, rolls={"toughness": 1})
    assert (logged.entry.blows[0].travelled_ft, table["Villain"].brace) == (30, None)


def test_turning_vulnerable_later_does_not_end_a_brace():
    table = duel()
    make(table, "Villain", "brace")
    table.edit("Villain", conditions=["vulnerable"])
    assert table.punch(trade=6).entry.blows[0].travelled_ft == 30


@pytest.mark.parametrize(
    ("changes", "brace", "rule"),
    [
        ({"conditions": ["vulnerable"]}, "brace", "M35"),
        ({"conditions": ["defenseless"]}, "brace", "M35"),
        ({"defending": True}, "brace", "M35"),
        ({}, "brace_defenseless", "M36"),
    ],
)
def test_an_illegal_brace_is_refused_unless_forced_and_that_is_logged(changes, brace, rule):
    table = start(duel(), Villain=20, Hero=10)
    table.edit("Villain", **changes)
    with pytest.raises(OverrulableError, match=rule):
        make(table, "Villain", brace)
    assert table["Villain"].brace is None
    make(table, "Villain", brace, force=True)
    assert "overruled" in table.view.log[-1].entry.warnings[0]
    assert table.punch(trade=6).entry.blows[0].travelled_ft == 30


def test_nobody_defends_after_bracing():
    table = start(duel())
    make(table, "Hero", "brace")
    with pytest.raises(OverrulableError, match="M35"):
        make(table, "Hero", "defend")


def test_there_is_no_next_turn_before_initiative():
    with pytest.raises(KnockbackError, match="Initiative has not been started"):
        duel().do("next")
