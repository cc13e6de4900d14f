"""M60: one turn a round for each, whatever is retyped, added or removed."""

import pytest

from knockback import Fight, KnockbackError
from tests.fight.table import Table

TOTALS = {"A": 20, "B": 15, "C": 10, "D": 5}


def four(game="mm3"):
    table = Table(game)
    table.do("add", characters=[{"name": name} for name in TOTALS])
    table.do("initiative", totals=[{"who": who, "total": n} for who, n in TOTALS.items()])
    return table


def retype(table, who, total):
    table.do("initiative", totals=[{"who": who, "total": total}])


def next_turns(table, count):
    """Such as "1B 1C 2A"."""
    return " ".join("{}{}".format(*table.up) for _ in range(count) if table.do("next"))


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_lowering_whoever_is_up_costs_nobody_a_turn_and_gives_no_second(game):
    table = four(game)
    retype(table, "A", 7)
    assert next_turns(table, 7) == "1B 1C 1D 2B 2C 2A 2D"


def test_one_who_is_raised_or_arrives_still_gets_this_rounds_turn():
    table = four()
    table.do("next")
    retype(table, "D", 30)
    table.add("E")
    assert next_turns(table, 5) == "1D 1C 1E 2D 2A"


def test_rolling_afresh_in_mid_round_gives_nobody_a_second_turn():
    table = four()
    table.do("next")
    totals = [{"who": who, "total": n} for who, n in zip("ADCB", (4, 3, 2, 1), strict=True)]
    table.do("initiative", totals=totals, afresh=True)
    assert (table.up, next_turns(table, 3)) == ((1, "D"), "1C 1B 2A")


def test_the_log_says_who_is_up_after_a_brace_or_a_departure():
    table = four()
    assert table.do("manoeuvre", who="A", name="brace").entry.headline.endswith("B is up.")
    assert table.do("remove", who="B").entry.headline.endswith("C is up.")


@pytest.mark.parametrize("game", ["mm3", "victorious"])
@pytest.mark.parametrize(
    ("has_acted", "then"), [(False, "1C 1D 2B 2A 2C"), (True, "1D 2B 2C 2A 2D")]
)
def test_one_who_delays_steps_in_before_or_after_and_keeps_that_place(game, has_acted, then):
    table = four(game)
    table.do("delay")
    table.do("next")
    if has_acted:
        table.do("move", who="C", to=[0, 0])
    table.do("step_in", who="A")
    assert (table.up, next_turns(table, 5)) == ((1, "A"), then)


def test_a_delayed_turn_is_lost_when_its_old_place_comes_round():
    table = four()
    table.do("delay")
    assert next_turns(table, 4) == "1C 1D 2A 2B"
    with pytest.raises(KnockbackError, match="neither delayed nor readied"):
        table.do("step_in", who="A")


def test_it_is_too_late_to_delay_after_acting():
    table = four()
    table.do("move", who="A", to=[0, 0])
    with pytest.raises(KnockbackError, match="acted already"):
        table.do("delay")


def test_help_ends_at_a_delay_and_harm_waits_for_the_turn():
    table = four()
    for who in "AB":
        table.do("remind", who=who, text="impaired", until={"who": "A", "at": "end"})
    table.do("delay")
    assert (table["A"].conditions, table["B"].conditions) == (("impaired",), ())
    table.do("step_in", who="A")
    table.do("next")
    assert table["A"].conditions == ()


def test_whoever_is_stepped_in_before_is_still_defending():
    table = four()
    table.edit("B", defending=True)
    table.do("delay")
    assert not table["B"].defending
    table.do("step_in", who="A")
    assert table["B"].defending


def test_a_readied_action_comes_in_anothers_turn_and_moves_ones_place():
    table = four()
    table.do("ready", text="when the door opens")
    assert table.status("A").tags == ("Ready: when the door opens",)
    next_turns(table, 2)
    table.do("step_in", who="A")
    moves = [table.do("move", who="A", to=[0, y]).entry.warnings for y in (0, 5)]
    assert (moves, table.status("A").tags) == ([(), ("A is acting out of turn.",)], ())
    assert next_turns(table, 4) == "1D 2B 2A 2C"


def test_a_group_takes_one_turn_and_a_bystander_none():
    table = Table()
    table.add("Hero")
    table.add("Waiter", bystander=True)
    table.do("add", characters=[{"name": "Goon"}], copies=3)
    table.do("initiative", totals=[{"who": "Hero", "total": 9}, {"who": "Goon 1", "total": 1}])
    assert table.do("next").entry.headline == "Round 1: Goon 1, Goon 2 and Goon 3 are up."
    assert table.do("move", who="Goon 3", to=[0, 0]).entry.warnings == ()
    assert next_turns(table, 1) == "2Hero"
    table.do("remind", who="Waiter", text="dazed", until={"who": "Waiter", "at": "next_end"})
    next_turns(table, 2)
    assert table["Waiter"].conditions == ()


def test_a_readied_action_goes_when_it_is_used_or_the_scene_ends_and_takes_no_other_reminder(cli):
    table = four()
    table.edit("A", side="heroes")
    table.do("remind", who="A", text="Ready to blow")
    table.do("ready", text="when it opens")
    cli("fight new chase --party test")
    assert [each.text for each in Fight.open("chase").view().combatants[0].reminders] == [
        "Ready to blow"
    ]
    table.do("next")
    table.do("step_in", who="A")
    assert [each.text for each in table["A"].reminders] == ["Ready to blow"]
