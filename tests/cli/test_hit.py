import json
import shlex

import pytest
from click.testing import CliRunner

from knockback._cli.main import main
from knockback._render.terminal import width_of
from tests.strategies import ruling

MACE = "hit mm3 --strength 7 --damage 3 --trade 4"
ANNIE = "hit mm3 --attacker examples/mm3/anvil-annie.toml"


def answer(cli, line, *more):
    return json.loads(cli(line, *more, "--json").stdout)


def unwrapped(text):
    return " ".join(text.split())


def test_with_no_dice_the_card_comes_first(cli):
    assert cli(MACE).stdout.startswith("Damage 6 (DC 21), Knockback 5, 45 ft, Acrobatics DC 15.\n")


def test_the_card_bands_follow_the_option(cli):
    assert "16 to 20 bruised;" in unwrapped(cli(MACE).stdout)
    assert "17 to 20 bruised;" in unwrapped(cli(MACE, "--degree-bands=prose").stdout)


def test_the_victorious_card_gives_both_target_numbers(cli):
    headline = cli("hit victorious --damage 4").stdout.splitlines()[0]
    assert all(part in headline for part in ("22", "16", "20 ft"))


def test_a_card_calls_no_save_hopeless_for_a_target_it_knows_nothing_of(cli):
    assert "No roll can succeed" not in cli("hit victorious --damage 4").stdout


def test_a_card_has_the_impact_before_the_wall_breaks(cli):
    steps = answer(cli, MACE, "--wall=10:glass", "--breakthrough")["card"]["steps"]
    rules = [step["rule"] for step in steps]
    assert rules.index("M26") < rules.index("M29") < rules.index("M30")


def test_a_cards_headline_promises_no_flight_that_a_rule_or_a_wall_may_stop(cli):
    def headline(line, *more):
        return answer(cli, line, *more)["card"]["headline"]

    assert "only on a hit that is critical, 45 ft" in headline(MACE, "--knockback-on=critical")
    through = headline("hit victorious --damage 4 --wall 10:glass --breakthrough")
    assert through.endswith("fly 20 ft, less what breaking the glass wall takes off.")


def test_json_is_the_answer_of_the_contract(cli):
    request = {"attacker": {"strength": 7}, "attack": {"damage": 3}, "choices": {"trade": 4}}
    assert answer(cli, MACE, "--seed=3") == ruling({"game": "mm3", "seed": 3, **request})


def test_auto_rolls_only_what_is_missing(cli):
    rolls = answer(cli, MACE, "--auto", "--roll", "toughness=19")["rolls"]
    assert rolls.keys() == {"toughness", "landing"}
    assert rolls["toughness"] == 19


def test_a_missing_die_is_named_with_its_flag(cli):
    assert "--roll landing=N" in unwrapped(cli(MACE, "--roll", "toughness=19").stdout)


def test_ask_says_who_rolls_what_and_offers_the_knockdown(cli):
    line = f"{MACE} --attacker-name Ada --target-name Bo --bonus 5 --toughness 10 --ask --json"
    result = cli(line, input="12\n25\nx\n4\ny\n")
    assert "Ada rolls to hit: d20+5 against DC 10" in result.stderr
    assert "Bo rolls Toughness against the hit: d20+10 against DC 21" in result.stderr
    assert "1 to 20, not 25" in result.stderr
    ruled = json.loads(result.stdout)
    assert ruled["rolls"] == {"attack": 12, "toughness": 4}
    assert ruled["target"]["conditions"] == ["prone"]


def test_ask_with_no_input_left_names_the_roll(cli):
    assert "--roll toughness=N" in unwrapped(cli(MACE, "--ask", input="", status=2).stderr)


@pytest.mark.parametrize(("wall", "rank"), [("20:stone", 5), ("20:stone:12in", 8), ("20ft:7", 7)])
def test_walls(cli, wall, rank):
    (impact,) = answer(cli, "hit mm3 --strength 20 --trade 10 --seed 1 --wall", wall)["impacts"]
    assert (impact["at_ft"], impact["rank"]) == (20, rank)


@pytest.mark.parametrize(("mass", "rank"), [("350lb", 3), ("90kg", 2), ("+4", 4), ("-1", -1)])
def test_mass(cli, mass, rank):
    assert answer(cli, MACE, "--seed=1", "--mass", mass)["target"]["mass"] == rank


def test_metres(cli):
    text = cli(MACE, "--metres").stdout
    assert "13.7 m" in text
    assert " ft" not in text


def test_a_file_gives_its_first_attack_and_a_flag_overrides_it(cli):
    lines = ANNIE, f"{ANNIE} --strength 9", f"{ANNIE} --attack thunder"
    assert [answer(cli, line)["plan"]["damage_rank"] for line in lines] == [12, 9, 8]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ['name = "Zoë"\r\nmass = +4\r\n', '{"name": "Zoë",\r\n"mass": "+4"}\r\n']
)
def test_a_file_reads_however_it_was_saved(cli, tmp_path, text, encoding):
    path = tmp_path / "target"
    path.write_bytes(text.encode(encoding))
    target = answer(cli, MACE, "--seed=1", "--target", path)["target"]
    assert (target["name"], target["mass"]) == ("Zoë", 4)


@pytest.mark.parametrize("name", ["[bold]x[/bold]\x1b[2J\a", "W" * 200, "巨人" * 100])
def test_any_name_is_plain_text_within_80_columns(cli, name):
    lines = cli(MACE, "--seed=1", "--target-name", name).stdout.splitlines()
    assert name[:14] in "".join(lines)
    assert all(line.isprintable() and width_of(line) <= 80 for line in lines)


def test_markdown_has_a_bold_headline_and_escaped_names(cli):
    first, _, *steps = cli(MACE, "--seed=1", "--markdown", "--target-name=*Bo*").stdout.splitlines()
    assert first.startswith(r"**The attacker knocks \*Bo\* 45 ft")
    assert all(step.startswith("- ") for step in steps)


@pytest.mark.parametrize(("no_color", "coloured"), [(None, True), ("1", False)])
def test_no_color(no_color, coloured):
    runner = CliRunner(env={"NO_COLOR": no_color, "TERM": "xterm"})
    assert ("\x1b[" in runner.invoke(main, shlex.split(MACE), color=True).stdout) == coloured


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("mm3 --strength 7 --trade 5", "--trade: Strength 7 can trade at most 4 ranks, not 5."),
        ("mm3 --strenght 7", "--strength"),
        ("mm3 --strength 101", "--strength must be a whole number from -100 to 100"),
        ("mm3 --mass heavy", '--mass: "heavy" is not a weight'),
        ("mm3 --wall 20", "--wall: This obstacle needs a toughness"),
        ("mm3 --wall 20:stoen", 'Did you mean "stone"?'),
        ("mm3 --bystander 20", "--bystander"),
        ("mm3 --roll toughness=21", "1 to 20, not 21"),
        ("mm3 --roll toughness", "like toughness=9"),
        ("mm3 --target missing.toml", "Cannot read missing.toml"),
        ("mm3 --target examples/victorious/lady-piston.toml", "Victorious"),
        ("victorious --damage 2x6", '--damage: "2x6" is not a number or dice'),
    ],
)
def test_bad_input_is_explained(cli, flags, words):
    result = cli(f"hit {flags}", status=2)
    assert words in unwrapped(result.stderr)
    assert not result.stdout


def test_a_prompt_asks_for_what_the_dice_show_and_the_answer_keeps_the_total(cli):
    asked = cli("hit victorious --damage 2d6+3 --ask --json", input="15\n7\n1\n")
    assert "shows 2 to 12" in unwrapped(asked.stderr)
    answer = json.loads(asked.stdout)
    assert (answer["rolls"]["damage"], answer["distance_ft"]) == (10, 50)


@pytest.mark.parametrize(
    ("phrase", "told"),
    [
        ("--ledge 20:120", "falls 120 ft (Damage 8)"),
        ("--water 10:30", "falls 30 ft (Damage 0)"),
        ("--altitude 60", "falls 60 ft (Damage 6)"),
        ("--direction up", "falls 45 ft (Damage 3)"),
    ],
)
def test_one_phrase_puts_a_fall_on_the_card_and_in_the_odds(cli, phrase, told):
    assert told in unwrapped(cli(f"{MACE} {phrase}").stdout)
    assert "Falls" in cli(f"{MACE.replace('hit', 'odds', 1)} {phrase}").stdout
