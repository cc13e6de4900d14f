import csv
import re
from fractions import Fraction

import pytest
from defusedxml import ElementTree

from knockback import KnockbackError
from knockback._lab.sweep import Axis, Figure, Series, Sweep
from knockback._render.chart import SERIES_LIMIT, line_chart, sweep_svg
from knockback._render.sweep import sweep_csv, sweep_markdown, sweep_text

TINY = Fraction(1, 10**30)
CELLS = [TINY, None, 1 - TINY]


def swept(*labels, text="Mass"):
    series = [Series((label,), CELLS) for label in labels]
    axis = Axis(("target", "mass"), text, [-1, 0, 1])
    return Sweep(text, Figure("prone", "Prone"), "ft", axis, series, [text])


def drawn(sweep, tag):
    return ElementTree.fromstring(sweep_svg(sweep)).findall(f".//{{*}}{tag}")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx"])
def test_csv_text_is_never_a_formula(text):
    header = next(csv.reader(sweep_csv(swept(text, text=text)).splitlines()))
    assert header == [f"'{text}"] * 2


def test_csv_numbers_stay_numbers_and_stay_uncertain():
    _, low, gap, high = csv.reader(sweep_csv(swept("a")).splitlines())
    assert (low[0], gap) == ("-1", ["0", ""])
    assert 0 < float(low[1]) < float(high[1]) < 1


def test_svg_text_stays_text():
    text = '</text><script>alert("&")</script>'
    sweep = swept(text, text=text)
    assert not drawn(sweep, "script")
    # The title, the axis, the note on gaps and the legend.
    assert [each.text for each in drawn(sweep, "text")].count(text) == 4


@pytest.mark.parametrize("character", ["\x00", "\x1b", "\uffff"], ids=ascii)
def test_svg_holds_no_character_that_xml_forbids(character):
    assert character not in sweep_svg(swept(character))


def test_a_chart_has_titled_axes_and_a_legend():
    texts = {each.text for each in drawn(swept("with", "without"), "text")}
    assert texts >= {"Mass", "Prone (chance)", "with", "without", "0%", "100%"}


def test_every_line_differs_by_more_than_its_colour():
    chart = line_chart("", "", "", [1, 2], {str(n): [n, n] for n in range(SERIES_LIMIT)})
    groups = ElementTree.fromstring(chart).findall(".//{*}g")

    def looks(kind):
        paths = [group.findall("{*}path") for group in groups if kind in group.get("class", "")]
        dashes = [path[0].get("stroke-dasharray") for path in paths if path]
        markers = [path[-1].get("d") for path in paths if path and path[-1].get("transform")]
        return list(zip(filter(None, dashes), markers, strict=True))

    assert len(set(looks("series"))) == SERIES_LIMIT
    assert looks("legend") == looks("series")


def test_a_chart_needs_no_other_file_and_is_the_same_each_time():
    chart = sweep_svg(swept("a"))
    assert re.findall(r"\w+://[^\"]*|href|url\(|<script|<!--", chart) == [
        "http://www.w3.org/2000/svg"
    ]
    assert chart == sweep_svg(swept("a"))


def test_a_log_scale_keeps_nought_and_spaces_the_powers_evenly():
    chart = line_chart("", "", "", [1, 2, 3, 4], {"a": [0, 1, 100, 10_000]}, "log")
    (line,) = ElementTree.fromstring(chart).findall(".//{*}path[@class='line reactive nofill']")
    nought, one, hundred, top = map(float, re.findall(r"[\d.]+", line.get("d"))[1::2])
    assert nought > one > hundred
    assert one - hundred == pytest.approx(hundred - top)


def test_a_chart_refuses_more_lines_than_it_can_tell_apart():
    with pytest.raises(KnockbackError, match=f"at most {SERIES_LIMIT}"):
        sweep_svg(swept(*map(str, range(SERIES_LIMIT + 1))))


def test_a_wide_table_goes_on_in_blocks_and_drops_nothing():
    text = sweep_text(swept(*(f"Strength {rank}" for rank in range(30))))
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("<1%") == text.count(">99%") == 30


def test_a_markdown_cell_cannot_leave_its_code_block():
    text = sweep_markdown(swept("a```b\nc"))
    assert text.count("```") == 2
    assert "Mass  a```b c" in text.replace("\N{ZERO WIDTH SPACE}", "")
