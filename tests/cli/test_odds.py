import json
import re

import pytest

MACE = "odds mm3 --strength 7 --damage 3 --toughness 10"


def row(text, label):
    """The distance and the chances in the row with that label."""
    (line,) = (line for line in text.splitlines() if re.match(rf"[ *] {label}  ", line))
    return re.findall(r"\d+ ft|[<>]?\d+%", line)


def test_a_row_for_each_trade_and_for_declining(cli):
    text = cli(MACE).stdout
    assert re.findall(r"Decline|Trade \d", text) == ["Decline", *(f"Trade {n}" for n in range(5))]
    # Prone, dazed, staggered and incapacitated, for d20+10 against DC 25 and DC 21.
    assert row(text, "Decline") == ["0 ft", "0%", "25%", "20%", "0%"]
    assert row(text, "Trade 4") == ["45 ft", "70%", "25%", "0%", "0%"]
    assert "█" in text


def test_a_wall_adds_the_chance_of_striking_it(cli):
    text = cli(MACE, "--wall=20:8").stdout
    assert (row(text, "Trade 2")[-1], row(text, "Trade 3")[-1]) == ("0%", "100%")


def test_a_goal_marks_one_row_and_says_what_it_costs(cli):
    text = cli(MACE, "--goal=prone").stdout
    assert text.startswith("Trade 2, knockdown: prone 78% instead of 0%, but staggered 10%")
    assert re.findall(r"(?m)^\* (.*?)  ", text) == ["Trade 2 +KD"]


def test_a_distance_goal_says_so_when_nothing_can_move_the_target(cli):
    advice = json.loads(cli(MACE, "--lethal", "--goal=distance", "--json").stdout)["advice"]
    assert "distance" in advice["sentence"]


def test_the_defender_sees_each_stance(cli):
    text = cli(MACE, "--trade=4", "--defender", "--target-strength=4").stdout
    distances = [row(text, label)[0] for label in ("Stand", "Defend", "Brace")]
    assert distances == ["45 ft", "45 ft", "15 ft"]


def test_json_holds_exact_fractions(cli):
    answer = json.loads(cli(MACE, "--trade=4", "--json").stdout)
    assert answer["summary"]["prone"] == "7/10"
    assert answer["rows"][-1]["summary"] == answer["summary"]


def test_markdown(cli):
    assert "Trade 4 45 ft 70% 25% 0% 0%" in " ".join(cli(MACE, "--markdown").stdout.split())


def test_victorious_shows_the_chances_and_the_spread(cli):
    text = cli("odds victorious --damage d2+3 --hp 5 --con-prime").stdout
    chances = dict(re.findall(r"(?m)^  (\S.*?)  +(\d+%)", text))
    # The save fails on 14 faces against 16, and on 15 against 17. Five damage is a knockout.
    events = {"Thrown": "73%", "Prone": "85%", "Unconscious": "50%"}
    assert chances == events | {"0 ft": "28%", "20 ft": "35%", "25 ft": "38%"}


@pytest.mark.parametrize(
    "line",
    [
        "odds mm3 --strength 40 --extreme-knockback --wall 999999:5 --goal distance",
        f"{MACE} --wall 5:5 --defender --withstand-damage --goal knockout",
        "odds victorious --damage 12d100 --wall 5000",
    ],
)
def test_tables_fit_80_columns(cli, line):
    assert max(map(len, cli(line).stdout.splitlines())) <= 80


def test_an_illegal_trade_is_refused(cli):
    assert "at most 4 ranks" in cli(MACE, "--trade=5", status=2).stderr
