import re

import pytest

IDS = [f"M{number}" for number in range(1, 67)] + [f"V{number}" for number in range(1, 17)]


def listed(text):
    return re.findall(r"(?m)^(?:  )?([MV]\d+) ", text)


def explained(text):
    return re.findall(r"(?m)^([MV]\d+) ", text)


def test_every_rule_is_listed(cli):
    assert listed(cli("rules").stdout) == IDS


def test_every_rule_is_explained_within_80_columns(cli):
    text = cli("rules", *IDS).stdout
    assert explained(text) == IDS
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("rule", "source"),
    [("m1", "base game"), ("M6", "knockback rule"), ("M7", "our reading"), ("M30", "extension")],
)
def test_a_rule_says_where_it_comes_from(cli, rule, source):
    assert source in cli("rules", rule).stdout.splitlines()[0]


@pytest.mark.parametrize(
    ("word", "rule"),
    [("brace", "M35"), ("TUMBLING", "M28"), ("wall crawling", "M22"), ("victorious", "V11")],
)
def test_a_word_finds_its_rule(cli, word, rule):
    assert rule in explained(cli("rules", word).stdout)


def test_a_misspelt_word_gets_a_suggestion(cli):
    assert '"knockdown"' in cli("rules knokdown", status=2).stderr
