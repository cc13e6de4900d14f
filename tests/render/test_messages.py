"""Markdown comes in messages that Discord takes."""

import pytest

from knockback._engine.answers import Step
from knockback._render.markdown import NEXT_MESSAGE, ruling_markdown, table_markdown


def messages(text):
    found = text.strip().split(NEXT_MESSAGE)
    assert all(0 < len(each.encode("utf-16-le")) <= 2 * 2000 for each in found)
    return found


@pytest.mark.parametrize("word", ["word ", "*", "\N{COLLISION SYMBOL}"], ids=ascii)
def test_a_long_ruling_is_parted_and_loses_nothing(word):
    steps = [Step("M1", word * length, "K") for length in (1, 30, 3000, 30)]
    text = "".join(messages(ruling_markdown(word * 2500, steps)))
    assert text.count(word.strip().replace("*", r"\*")) == 5561


def test_a_long_table_is_whole_code_blocks_each_with_the_heading():
    found = messages(table_markdown([["Rank", "Feet"], *([f"r{n}", "5"] for n in range(500))]))
    assert len(found) > 1
    assert all(each.startswith("```\nRank  Feet\n") and each.endswith("\n```") for each in found)
    assert sum(each.count("\nr") for each in found) == 500


def test_one_action_is_one_message_and_the_log_has_all_of_it(cli):
    cli("fight new f --game mm3")
    cli("fight add f examples/mm3/anvil-annie.toml")
    cli("fight add f examples/mm3/goon.toml --copies 6")
    goons = [f"Goon {number}" for number in range(1, 7)]
    hit = cli(
        "fight attack f anvil --trade 4 --wall 5:stone --roll attack=19 --seed 1 --markdown --gm",
        *goons,
    )
    (message,) = messages(hit.stdout)
    assert all(goon in message for goon in goons)
    assert message.endswith("log has the arithmetic.*")
    log = messages(cli("fight log f --markdown --gm").stdout)
    assert len(log) > 1
    assert "".join(log).count("Toughness against the hit") == 6
