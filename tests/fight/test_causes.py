"""A condition lasts while any of its causes does."""

import msgspec
import pytest

from knockback import Fight, KnockbackError
from tests.fight.table import Table, duel
from tests.fight.test_round import grab, started

DAZING_PUNCH = {"trade": 0, "choices": {"knockback": False}, "rolls": {"toughness": 10}}


def ray(table, face, degrees=(["dazed"], ["stunned"], ["asleep"]), by="Hero", **extras):
    """Against DC 18: a 17 is one degree, a 10 two and a 5 three."""
    affliction = {"rank": 8, "conditions": degrees, **extras}
    attack = {"name": "Ray", "deals_damage": False, "affliction": affliction}
    target = {"who": "Villain", "rolls": {"affliction": face}}
    return table.do("attack", attacker=by, one_off=attack, targets=[target])


def pass_round(table, **rolls):
    table.do("next")
    return table.do("next", rolls=rolls)


@pytest.mark.parametrize("punch_first", [True, False])
def test_a_punchs_daze_and_an_afflictions_end_apart(punch_first):
    table = started()
    blows = [lambda: table.punch(**DAZING_PUNCH), lambda: ray(table, 17)]
    for blow in blows if punch_first else reversed(blows):
        blow()
    assert {chip.cause for chip in table.status("Villain").chips} == {
        "from damage",
        "from Ray (Hero), until shaken off",
    }
    pass_round(table, overcome=1)
    assert table["Villain"].conditions == ("dazed",)
    pass_round(table, overcome=20)
    assert table["Villain"].conditions == ()


def test_an_affliction_that_dazes_the_dazed_is_not_told_as_nothing():
    table = started()
    table.punch(**DAZING_PUNCH)
    assert ray(table, 17).entry.headline.endswith(": dazed.")


def test_a_daze_lies_under_a_stagger_and_is_there_after_it():
    table = started()
    ray(table, 17)
    table.punch(**DAZING_PUNCH | {"rolls": {"toughness": 5}})
    assert table["Villain"].conditions == ("staggered",)
    table.do("clear", who="Villain", text="staggered")
    assert table["Villain"].conditions == ("dazed",)


def test_a_timed_vulnerable_does_not_take_a_holders_with_it():
    table = started()
    table.do("remind", who="Hero", text="vulnerable", until={"who": "Hero", "at": "end"})
    grab(table, 11)
    table.do("next")
    assert [(chip.label, chip.cause) for chip in table.status("Hero").chips] == [
        ("hindered", "holding Villain"),
        ("vulnerable", "holding Villain"),
    ]


def test_the_gms_word_stands_until_it_is_cleared_and_a_chip_clears_only_its_own_cause():
    table = started()
    table.do("remind", who="Villain", text="dazed")
    table.punch(**DAZING_PUNCH)
    word, punch = table.status("Villain").chips
    assert (word.until, punch.until) == ("", "until the end of Villain's next turn")
    for _ in range(2):
        pass_round(table)
    table.punch(**DAZING_PUNCH | {"rolls": {"toughness": 11}})
    table.do("clear", **{key: word.clear[key] for key in ("who", "text", "key")})
    assert [chip.cause for chip in table.status("Villain").chips] == ["from damage"]


def test_until_the_end_of_my_next_turn_can_be_said_on_my_own():
    table = started()
    table.do("remind", who="Villain", text="impaired", until={"who": "Hero", "at": "next_end"})
    pass_round(table)
    assert table["Villain"].conditions == ("impaired",)
    table.do("next")
    assert table["Villain"].conditions == ()


def test_the_healed_wake_still_prone_and_take_their_turn():
    table = Table("victorious")
    table.do("add", characters=[{"name": "Hero"}, {"name": "Thug", "hp": 3}])
    table.do("initiative", totals=[{"who": "Hero", "total": 2}, {"who": "Thug", "total": 1}])
    table.do("damage", who="Thug", amount=5)
    table.do("adjust", who="Thug", field="hp", by=4)
    table.do("next")
    assert (table["Thug"].conditions, table.up) == (("prone",), (1, "Thug"))


def test_a_view_grows_no_faster_than_its_reminders():
    def size(count):
        fight = Fight("mm3")
        reminders = [{"text": f"Note {number}"} for number in range(count)]
        view = fight.do({"do": "add", "characters": [{"reminders": reminders}]}).view
        return len(msgspec.json.encode(view.status))

    assert size(100) < 10 * size(10)


def test_one_holder_can_hold_more_than_a_hundred():
    fight = Fight("mm3")
    for copies in (100, 2):
        fight.do({"do": "add", "characters": [{}], "copies": copies})
    for who in range(2, 103):
        fight.do({"do": "manoeuvre", "who": 1, "name": "grab", "target": who, "rolls": {"grab": 1}})
    assert fight.view().status[1].chips[0].cause == "holding Combatant 2 and 100 others"


def test_a_third_degree_passes_after_ten_rounds_and_a_hit_wakes_a_sleeper_sooner():
    table = started()
    ray(table, 5)
    for _ in range(9):
        pass_round(table)
    assert table["Villain"].conditions == ("asleep",)
    pass_round(table)
    assert table["Villain"].conditions == ()
    ray(table, 5)
    ray(table, 5)
    assert table["Villain"].conditions == ("asleep",)
    assert "awake" in table.punch(**DAZING_PUNCH | {"rolls": {"toughness": 20}}).entry.headline
    assert table["Villain"].effects == ()


def test_a_progressive_affliction_worsens_at_each_failure():
    table = started()
    ray(table, 17, progressive=True)
    assert "is stunned" in pass_round(table, overcome=1).entry.headline
    pass_round(table, overcome=1)
    assert table["Villain"].conditions == ("asleep",)


def test_a_snare_is_overcome_by_strength():
    table = started()
    ray(table, 17, overcome_by="strength")
    table.do("next")
    assert table.do("next").needs.bonus == table["Villain"].strength


def test_a_grab_takes_modifiers_and_criticals_and_can_be_edited():
    table = duel()
    table.edit("Hero", attacks=[{"bonus": 5}])
    reach = {"who": "Hero", "name": "grab", "target": "Villain"}
    assert table.do("manoeuvre", **reach, choices={"attack_modifier": -2}).needs.bonus == 3
    assert table.do("manoeuvre", **reach, rolls={"attack": 20}).needs.dc == 27
    table.do("manoeuvre", **reach, rolls={"attack": 5, "grab": 11})
    assert "restrained" in table["Villain"].conditions
    table.do("amend", choices={"attack_modifier": -2})
    assert (table["Hero"].conditions, table["Villain"].conditions) == ((), ())


def test_a_further_grab_adds_up_or_frees():
    table = duel()
    grab(table, 11)
    grab(table, 11)
    assert table["Villain"].conditions == ("bound",)
    assert "breaks free" in grab(table, 19).entry.headline
    assert (table["Hero"].conditions, table["Villain"].conditions) == ((), ())


def test_the_held_stay_still_go_along_and_are_free_once_parted():
    table = duel()
    grab(table, 11)
    assert table.status("Villain").move_ft == 0
    table.do("move", who="Hero", to=[2.5, 12.5])
    assert (table["Villain"].at, table["Villain"].conditions[-1]) == ((7.5, 12.5), "restrained")
    table.do("move", who="Villain", to=[22.5, 12.5], free=True)
    assert (table["Hero"].conditions, table["Villain"].conditions) == ((), ())


def test_a_held_foe_flies_by_the_distance_table_braced_or_not():
    table = duel()
    table.edit("Hero", strength=10)
    grab(table, 11)
    table.edit("Villain", knockback_immunity=True)
    (blow,) = table.punch(trade=0, choices={"hurl": True}).entry.blows
    assert blow.travelled_ft == 5280
    table.do("undo")
    table.edit("Villain", mass=11)
    with pytest.raises(KnockbackError, match="too little to throw"):
        table.punch(trade=0, choices={"hurl": True})


def test_regeneration_passes_through_staggered():
    table = started()
    table.edit("Villain", regeneration=10, conditions=["incapacitated"])
    table.do("next")
    assert table["Villain"].conditions == ("prone", "staggered")
    pass_round(table)
    assert table["Villain"].conditions == ("prone",)


def test_recover_takes_off_a_level_of_fatigue_or_buys_a_check():
    table = duel()
    table.edit("Hero", conditions=["exhausted"])
    table.do("manoeuvre", who="Hero", name="recover")
    assert table["Hero"].conditions == ("fatigued",)
    ray(table, 17)
    key = table.do("manoeuvre", who="Villain", name="recover").needs.key
    table.do("manoeuvre", who="Villain", name="recover", rolls={key: 20})
    assert (table["Villain"].conditions, table["Villain"].has_recovered) == ((), True)
