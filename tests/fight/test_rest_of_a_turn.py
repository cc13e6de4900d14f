"""M61-M63: checks, one more action, volleys, leaps and the next scene."""

import json

import pytest

from knockback import KnockbackError
from tests.fight.table import Table, duel
from tests.fight.test_causes import pass_round
from tests.fight.test_round import preview, started

GOON = {
    "name": "Goon",
    "minion": True,
    "side": "villains",
    "attacks": [{"name": "Gun", "ranged": True, "bonus": 2}],
}


def contest(table, name, own, theirs, **more):
    rolls = {"check": own, "opposed": theirs} | more.pop("rolls", {})
    return table.do("manoeuvre", who="Hero", name=name, target="Villain", rolls=rolls, **more)


def dc_to_hit(table, by="Hero"):
    return table.punch(by=by, tweaks={"bonus": 0}, trade=0).needs.dc


def test_a_check_against_a_dc_leaves_a_condition_on_a_failure():
    table = started()
    table.edit("Hero", skills={"perception": 4})
    check = {"who": "Hero", "trait": "perc", "dc": 15, "leaves": "surprised"}
    check["until"] = {"who": "Hero", "at": "end"}
    assert "1 degree of success" in table.do("check", **check, rolls={"check": 11}).entry.headline
    assert table["Hero"].conditions == ()
    table.do("amend", targets=[{"who": "Hero", "rolls": {"check": 10}}])
    assert table["Hero"].conditions == ("surprised",)
    table.do("next")
    assert table["Hero"].conditions == ()


@pytest.mark.parametrize(("bonus", "face", "wins"), [(1, 9, True), (0, 10, False), (-1, 11, False)])
def test_a_tie_goes_to_the_higher_bonus_and_then_to_the_defender(bonus, face, wins):
    table = duel()
    check = {"who": "Hero", "trait": "will", "target": "Villain", "modifier": bonus}
    table.do("check", **check, leaves="prone", rolls={"check": face, "opposed": 10})
    assert table["Villain"].conditions == ("prone",) * wins


def test_an_unknown_trait_is_refused_with_the_nearest():
    with pytest.raises(KnockbackError, match="stealth"):
        duel().do("check", who="Hero", trait="stelth", dc=10)


def test_a_victorious_check_is_a_save():
    table = Table("victorious")
    table.add("Lady", level=3, dex_mod=2, dex_prime=True)
    need = table.do("check", who="Lady", trait="dex", dc=4).needs
    assert (need.bonus, need.dc) == (5, 16)
    need = table.do("check", who="Lady", trait="wisdom", modifier=1).needs
    assert (need.bonus, need.dc) == (4, 18)


def test_a_feint_opens_the_foe_to_the_feinters_next_attack_alone():
    table = started()
    table.add("Third", [7.5, 7.5])
    table.edit("Villain", parry=8, skills={"insight": 3})
    table.edit("Hero", skills={"deception": 8})
    contest(table, "feint", 6, 10)
    assert (dc_to_hit(table), dc_to_hit(table, "Third")) == (14, 18)
    table.punch(tweaks={"bonus": 0}, rolls={"attack": 1})
    assert (dc_to_hit(table), table["Villain"].effects) == (18, ())


@pytest.mark.parametrize(("face", "left"), [(2, ()), (3, ("impaired",)), (17, ("disabled",))])
def test_demoralize_lasts_through_the_next_turn_of_whoever_did_it(face, left):
    table = started()
    contest(table, "demoralize", face, 2)
    pass_round(table)
    assert table["Villain"].conditions == left
    table.do("next")
    assert table["Villain"].conditions == ()


def test_a_trip_is_an_attack_at_minus_two_and_then_a_contest():
    table = duel()
    table.edit("Hero", attacks=[{"bonus": 5}])
    assert "fails" in contest(table, "trip", 10, 10, rolls={"attack": 6}).entry.headline
    contest(table, "trip", 10, 10, rolls={"attack": 7})
    assert table["Villain"].conditions == ("prone",)


@pytest.mark.parametrize(("face", "bonus"), [(9, 0), (10, 2), (20, 5)])
def test_aid_helps_an_ally_against_one_foe(face, bonus):
    table = duel()
    table.add("Third", [2.5, 7.5])
    aid = {"who": "Third", "name": "aid", "target": "Hero", "against": "Villain"}
    table.do("manoeuvre", **aid, rolls={"check": face})
    needs = [table.punch(who, tweaks={"bonus": 0}).needs for who in ("Villain", "Third")]
    assert [each.bonus for each in needs] == [bonus, 0]


def test_extra_effort_gives_an_action_and_fatigue_as_the_next_turn_starts():
    table, tired = started(), []
    for _ in range(3):
        table.do("manoeuvre", who="Hero", name="extra_effort")
        blows = [table.do("manoeuvre", who="Hero", name="defend") for _ in range(3)]
        assert [bool(each.entry.warnings) for each in blows] == [False, False, True]
        table.do("next")
        tired.append(table["Hero"].conditions)
        table.do("next")
    assert tired == [(), ("fatigued",), ("exhausted",)]
    assert (table.up, table.status("Hero").out) == ((4, "Villain"), True)


def test_extra_effort_for_strength_raises_the_trades_cap():
    table = started()
    with pytest.raises(KnockbackError, match="at most 6"):
        table.punch(trade=7)
    table.punch(trade=7, choices={"extra_effort": "strength"})
    pass_round(table)
    assert table["Hero"].conditions == ("fatigued",)


def test_the_gm_grants_an_action_even_out_of_turn():
    table = started()
    table.do("grant", who="Villain")
    assert table.do("manoeuvre", who="Villain", name="defend").entry.warnings == ()


@pytest.mark.parametrize(("rank", "offered"), [(0, []), (1, [4]), (2, [4, 5])])
def test_takedown_offers_the_next_minion_with_no_warning(rank, offered):
    table = started()
    table.edit("Hero", takedown=rank)
    table.do("add", characters=[GOON | {"at": [2.5, y]} for y in (7.5, 12.5, 27.5)])
    floor = {"trade": 0, "choices": {"knockback": False}, "rolls": {"toughness": 1}}
    table.punch(3, **floor)
    assert [each.target for each in table.status("Hero").special_attacks] == offered
    assert bool(table.punch(4, **floor).entry.warnings) == (not rank)


def test_a_volley_is_one_action_and_stops_when_its_target_drops():
    table = duel()
    table.do("add", characters=[GOON], copies=3, at=[2.5, 22.5])
    volley = {"attacker": 3, "along_with": [4, 5], "targets": [{"who": "Hero"}]}
    entry = table.do("attack", **volley, seed=1).entry
    assert [die.combatant for die in entry.dice if die.key == "attack"] == [3, 4, 5]
    table.do("amend", targets=[{"who": 4, "rolls": {"attack": 19, "toughness": 1}}])
    assert table["Hero"].bruises
    table.edit("Hero", minion=True)
    volley["targets"][0]["rolls"] = {"attack": 19, "toughness": 1}
    assert len(table.do("attack", **volley, seed=1).entry.blows) == 1


def test_a_waiting_volley_asks_for_each_attackers_dice_in_turn():
    table = duel()
    table.do("add", characters=[GOON], copies=2, at=[2.5, 22.5])
    table.do("attack", attacker=3, along_with=[4], targets=[{"who": "Hero"}], wait=True)
    assert table.do("answer", rolls={"attack": 1}).view.pending.questions[0].key == "4:attack"
    assert table.do("answer", rolls={"4:attack": 1}).entry.headline.count("misses") == 2


@pytest.mark.parametrize(("selective", "caught"), [(False, {2, 3, 4}), (True, {2})])
def test_an_area_passes_over_the_fallen_and_if_selective_over_friends(selective, caught):
    table = duel()
    table.add("Friend", [2.5, 7.5], side="heroes")
    table.add("Waiter", [7.5, 7.5], bystander=True)
    table.add("Fallen", [-2.5, 2.5], conditions=["incapacitated"])
    clap = {"area": {"shape": "burst"}, "selective": selective}
    for named, more in (([], set()), ([{"who": "Fallen"}], {5})):
        blast = {"attacker": "Hero", "one_off": clap, "area_at": [2.5, 2.5], "targets": named}
        assert {
            each.target for each in table.do("attack", **blast, seed=1).entry.blows
        } == caught | more
        table.do("undo")


def test_a_plain_punch_starts_on_off_until_a_trade_is_remembered():
    table = duel()

    def suggested():
        seen = preview(table, "Villain")
        return seen.options[seen.suggested].short

    assert suggested() == "Off"
    table.edit("Villain", mass=0)
    assert suggested() == "0"
    table.edit("Villain", mass=2)
    assert table.punch(trade=0).entry.blows[0].travelled_ft == 6
    assert suggested() == "0"


def test_a_leap_is_a_move_that_clears_a_low_wall_and_counts_in_the_way_back():
    table = started()
    table.build({"from": [-99, 20], "to": [99, 20], "top_ft": 10})
    table.edit("Villain", leaping=4)
    table.punch(trade=6)
    assert table.status("Villain").away == "1 move from the fight"
    table.do("next")
    entry = table.do("move", who="Villain", to=[82.5, 102.5]).entry
    assert (entry.headline, entry.warnings) == ("Villain leaps 100 ft.", ())


def test_only_heroes_start_with_a_hero_point_or_show_that_counter():
    table = duel()
    counters = [{each.field: each.value for each in table.status(who).counters} for who in (1, 2)]
    assert [each.get("hero_points") for each in counters] == [1, None]


def test_ending_a_scene_does_not_revive_the_beaten():
    table = duel()
    for who in ("Hero", "Villain"):
        table.edit(who, conditions=["incapacitated"])
    table.do("recover")
    assert [table.status(who).out for who in ("Hero", "Villain")] == [False, True]


@pytest.mark.parametrize(("flags", "state"), [("", (2, ["fatigued"])), ("--rested", (0, []))])
def test_the_next_scene_has_the_same_heroes_and_rules(cli, flags, state):
    table = duel(feet_per_point=10)
    table.edit("Hero", bruises=2, conditions=["fatigued"], hero_points=0, has_recovered=True)
    table.do("manoeuvre", who="Villain", name="grab", target="Hero", rolls={"grab": 1})
    cli(f"fight new chase --party test {flags}")
    view = json.loads(cli("fight show chase --json").stdout)
    (hero,) = view["combatants"]
    assert (hero["bruises"], hero["conditions"]) == state
    assert (hero["hero_points"], hero["has_recovered"]) == (0, False)
    assert view["options"]["feet_per_point"] == 10
