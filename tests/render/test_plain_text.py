from fractions import Fraction

import pytest

from knockback._engine.answers import Step
from knockback._render.markdown import escaped
from knockback._render.odds import bar
from knockback._render.ruling import step_lines
from knockback._render.terminal import aligned, clipped, width_of, wrapped


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("*a* _b_ `c` ~d~", r"\*a\* \_b\_ \`c\` \~d\~"),
        ("<b>&amp;", r"\<b\>\&amp;"),
        ("a\n# b\\", r"a \# b\\"),
        ("1. x", r"1\. x"),
        ("12) x", r"12\) x"),
        (" - x", r"\- x"),
        ("+ x", r"\+ x"),
        ("1.5 ft - 2. x", "1.5 ft - 2. x"),
        ("@everyone", "@\u200beveryone"),
        ("[a](http://b)", "\\[a\\](http:\u200b//b)"),
    ],
)
def test_markdown_is_escaped(text, safe):
    assert escaped(text) == safe


@pytest.mark.parametrize("text", ["word " * 60, "x" * 200, "巨人" * 100])
def test_wrapping_fits_80_columns_and_drops_nothing(text):
    lines = wrapped(text, "  M4  ")
    assert max(map(width_of, lines)) <= 80
    assert "".join(lines).replace(" ", "") == "M4" + text.replace(" ", "")


def test_wide_characters_count_twice():
    assert aligned([["巨人", "1"], ["a", "22"]]) == ["巨人   1", "a     22"]
    assert clipped("巨人巨人巨人", 8) == "巨人..."


@pytest.mark.parametrize(
    ("mark", "label"), [("K", "x"), ("B", "x"), ("R", "[our reading]"), ("X", "[our extension]")]
)
def test_only_our_own_steps_are_labelled(mark, label):
    lines = step_lines([Step("M1", "x" * 70, mark)])
    assert lines[-1].endswith(label)
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("blocks", [True, False])
def test_a_bar_is_empty_only_for_the_impossible(blocks):
    chances = Fraction(0), Fraction(1, 10**6), Fraction(1, 2), Fraction(1)
    assert [len(bar(chance, 10, blocks)) for chance in chances] == [0, 1, 5, 10]
