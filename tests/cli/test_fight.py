"""`knockback fight`, as a GM types it."""

import json

import pytest
from wcwidth import wcswidth

from knockback._cli.fight import command

PUNCH = "fight attack f anvil BARON --trade 4"
DICE = "--roll attack=15 --roll toughness=9 --roll landing=2"


@pytest.fixture
def state(cli):
    """A fight called f with two in it, and a way to look at it."""
    cli("fight new f --game mm3")
    cli("fight add f examples/mm3/anvil-annie.toml --at 12.5,12.5")
    cli("fight add f examples/mm3/baron-blight.toml --at 17.5,12.5")
    return lambda name="f": json.loads(cli("fight show --json", name).stdout)


def said(result):
    return " ".join(result.output.split())


def test_the_fixed_forms(cli, state):
    before = state()
    assert "knocks Baron Blight 45 ft" in said(cli(f"{PUNCH} {DICE}"))
    baron = state()["combatants"][1]
    assert (baron["at"], baron["bruises"], baron["conditions"]) == ([62.5, 12.5], 1, ["prone"])
    cli("fight undo f")
    assert (state()["combatants"], state()["version"]) == (before["combatants"], 4)


def test_a_missing_roll_is_named_and_nothing_is_stored(cli, state):
    before = state()
    assert "--roll toughness=N" in said(cli(f"{PUNCH} --roll attack=15", status=2))
    assert state() == before


def test_each_prompt_says_who_rolls_and_for_what(cli, state):
    prompts = said(cli(f"{PUNCH} --ask", input="15\n99\n9\n2\n"))
    assert "Anvil Annie rolls" in prompts
    assert "Baron Blight rolls Toughness" in prompts
    assert "not 99" in prompts
    rolls = {die["key"]: die["face"] for die in state()["log"][-1]["entry"]["dice"]}
    assert rolls == {"attack": 15, "toughness": 9, "landing": 2}


def test_input_that_ends_early_stores_nothing(cli, state):
    cli(f"{PUNCH} --ask", input="15\n", status=2)
    assert state()["version"] == 2


def test_knockdown_is_offered_at_two_degrees(cli, state):
    cli(f"{PUNCH} --ask", input="15\n5\ny\n")
    assert state()["combatants"][1]["conditions"] == ["prone"]


def test_the_first_attack_is_used_unless_another_is_named(cli, state):
    assert "8 attack" in said(cli("fight attack f anvil baron --attack thunder --seed 1"))
    assert "12 Strength" in said(cli("fight attack f anvil baron --seed 1"))


def test_one_of_several_targets_can_have_its_own_die(cli, state):
    cli("fight add f examples/mm3/goon.toml --at 12.5,17.5")
    cli(f"fight attack f anvil baron goon --trade 4 {DICE} --roll goon:attack=1")
    assert [each["at"] for each in state()["combatants"][1:]] == [[62.5, 12.5], [12.5, 17.5]]


def test_a_die_is_corrected_and_rerolled(cli, state):
    cli(f"{PUNCH} {DICE}")
    cli("fight amend f --roll landing=19")
    cli("fight amend f --reroll toughness=5")
    baron = state()["combatants"][1]
    assert (baron["bruises"], baron["conditions"]) == (0, [])


def test_a_hero_point_on_a_die_that_was_not_rolled_names_those_that_were(cli, state):
    cli(f"{PUNCH} {DICE}")
    assert "toughness" in said(cli("fight amend f --hero-point tough", status=2))


def test_show_has_the_turn_order_and_everyones_state(cli, state):
    cli("fight initiative f baron=20 anvil=3")
    cli("fight edit f baron bruises=2 --add prone")
    cli("fight brace f baron")
    rows = [line.split() for line in cli("fight show f").stdout.splitlines() if "12.5" in line]
    assert list(map(" ".join, rows)) == [
        "Baron Blight 20 17.5,12.5 2 bruises, prone, braced",
        "> Anvil Annie 3 12.5,12.5 fine",
    ]


def test_a_refused_brace_offers_force_and_the_log_tells_of_it(cli, state):
    assert "(M36). Add --force" in said(cli("fight brace f baron defenseless", status=2))
    cli("fight brace f baron defenseless --force")
    assert "overruled" in cli("fight log f").stdout


def test_the_log_as_markdown_keeps_names_as_text(cli, state):
    cli("fight edit f baron", "name=Baron <b>*x*")
    cli(f"{PUNCH} {DICE}")
    log = cli("fight log f --markdown").stdout
    assert log.startswith("# f\n")
    whole = cli("fight log f --markdown --gm").stdout
    assert ("M14" in log, "M14" in whole) == (False, True)
    assert "<b>*x*" not in log + whole


@pytest.mark.parametrize("name", ["B\x1b[31m\u202e\nx", "B" + "闘" * 150, "B" + "o" * 199])
def test_a_hostile_name_neither_steers_nor_overflows_the_terminal(cli, state, name):
    cli("fight edit f baron", f"name={name}")
    for line in ("attack f anvil b --seed 1", "initiative f --seed 1", "show f", "log f --steps"):
        widths = [wcswidth(each) for each in cli(f"fight {line}").output.splitlines()]
        assert 0 <= min(widths) <= max(widths) <= 80


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("new F --game mm3", "exists already"),
        ("new g", "which game"),
        ("new a/b --game mm3", "slash"),
        ("new g --example dinner", 'Did you mean "diner"'),
        ("show nowhere", "No fight is called"),
        ("add f nobody.toml", "no file"),
        ("add f examples/victorious/lady-piston.toml", "Victorious"),
        ("add f examples/mm3/goon.toml --copies 0", "1 to 100"),
        ("add f examples/mm3/goon.toml --at nan,1", "must be a number"),
        ("attack f anvil barn --auto", "Baron Blight"),
        ("attack f anvil baron --trade 9 --auto", "at most 6"),
        ("attack f anvil baron --roll attack=25", "1 to 20"),
        ("attack f anvil baron --attack kick --auto", "Haymaker"),
        ("attack f anvil baron --aimed --auto", "what to aim at"),
        ("edit f baron tougness=3", 'Did you mean "toughness"'),
        ("move f baron", "--to"),
        ("wall f 99 open=yes", "no wall 99"),
        ("options f breakthru=no", 'Did you mean "breakthrough"'),
        ("amend f --roll attack=3", "not a hit"),
        ("undo f --if-version 1", "has changed"),
        ("restore README.md", "no Knockback fight"),
        ("delete f", "--yes"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(cli, state, line, hint):
    before = state()
    result = cli(f"fight {line}", status=2)
    assert hint in said(result)
    assert max(map(len, result.output.splitlines())) <= 80
    assert state() == before


@pytest.mark.parametrize(("reply", "status", "kept"), [("n", 1, 1), ("", 1, 1), ("y", 0, 0)])
def test_deleting_asks_first_on_a_terminal(cli, state, monkeypatch, reply, status, kept):
    monkeypatch.setattr("knockback._cli.fight.files.can_prompt", lambda: True)
    cli("fight delete f", input=f"{reply}\n", status=status)
    assert len(json.loads(cli("fight list --json").stdout)) == kept


def test_an_export_replaces_no_file_unasked_and_is_restored(cli, state, tmp_path):
    (file := tmp_path / "f.knockback").write_text("precious")
    cli("fight export f", file, status=2)
    assert file.read_text() == "precious"
    cli("fight export f --force", file)
    cli("fight restore", file, "again")
    assert state("again") == state() | {"name": "again"}


def test_each_usage_line_names_its_arguments(cli):
    usages = [
        cli(f"fight {name} --help").stdout.splitlines()[0] for name in command.list_commands(None)
    ]
    assert [usage for usage in usages if "TEXT" in usage] == []


def test_a_hit_waits_and_is_answered_or_cancelled(cli, state):
    assert "--roll attack=N" in said(cli(f"{PUNCH} --wait"))
    assert "Waiting: Anvil Annie attacks Baron Blight" in said(cli("fight show f"))
    cli("fight answer f --roll attack=15 --roll toughness=4")
    (question,) = state()["pending"]["questions"]
    assert (question["key"], question["combatant"]) == ("knockdown", 1)
    assert "bruised and prone" in said(cli("fight answer f --choose knockdown=always"))
    cli(f"{PUNCH} --wait")
    cli("fight answer f --cancel")
    assert (state()["pending"], state()["version"]) == (None, 3)


def test_an_area_takes_a_place_a_spared_one_and_each_ones_dice(cli):
    cli("fight new f --example rooftop")
    assert "--at: Say where" in said(cli("fight attack f cloud --auto", status=2))
    dice = "--roll dodge=1 --roll toughness=1 --roll 'trooper 2:toughness=20' --seed 1"
    burst = f"fight attack f cloud --at 57.5,67.5 --spare 'trooper 1' --no-knockback {dice}"
    told = said(cli(burst))
    assert (told.count(": incapacitated"), "Trooper 1" in told) == (6, False)


def test_a_grab_and_a_throw(cli, state):
    assert "bound" in said(cli("fight do f anvil grab baron --roll attack=15 --roll grab=1"))
    thrown = cli("fight attack f anvil baron --hurl --aim 17.5,57.5 --seed 1")
    assert "Anvil Annie throws Baron Blight 45 ft" in said(thrown)


def test_an_action_that_ends_the_turn_says_who_is_up(cli, state):
    cli("fight initiative f anvil=20 baron=10")
    assert said(cli("fight brace f anvil")).endswith("Round 1: Baron Blight is up.")
    assert "is up" not in said(cli("fight defend f baron"))


def test_show_has_one_combatants_sheet_and_the_fall_that_is_at_hand(cli):
    cli("fight new f --example rooftop")
    assert "Gale: Damage 10" in said(cli("fight show f cloud"))
    assert json.loads(cli("fight show f cloud --json").stdout)["altitude_ft"] == 10
    cli("fight move f anvil --to 82.5,22.5")
    assert "can fall 120 ft" in said(cli("fight show f"))


def test_a_reminder_is_added_and_cleared(cli, state):
    cli("fight remind f baron holds the detonator")
    assert "holds the detonator" in said(cli("fight show f")).partition("Last:")[0]
    cli("fight edit f baron --clear holds")
    assert state()["combatants"][1]["reminders"] == []


def test_a_typed_die_that_went_unused_is_named(cli, state):
    assert "Note" not in said(cli("fight damage f baron 8 --roll toughness=9"))
    assert 'No die called "toughnes"' in said(
        cli("fight damage f baron 8 --roll toughnes=9 --auto")
    )


def test_a_hit_that_waits_puts_no_villains_number_in_the_players_markdown(cli, state):
    waiting = cli("fight attack f anvil baron --roll attack=15 --wait --markdown")
    assert (waiting.stdout, "d20+10" in waiting.stderr) == ("", True)
