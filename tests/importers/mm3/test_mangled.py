"""Whatever is done to a file, its reader gives valid characters or one of our own errors."""

import io
import json
import re
import zipfile
from pathlib import Path

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.importers.herolab import read_herolab_xml, read_portfolio
from knockback._games.mm3.importers.statblock import read_stat_blocks
from knockback._games.mm3.request import Character

FIXTURES = Path(__file__).parent / "fixtures"
TEXTS = [path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("text_*"))]
XML = (FIXTURES / "herolab.xml").read_bytes()
ACTOR = (FIXTURES / "foundry_actor.json").read_bytes()

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
awkward_text = st.text(max_size=8) | st.sampled_from(
    ["9" * 5000, "(" * 50, ")", "-", "/", "\n", "\ud800", "\u0663", "\u0130", " PL 3 ", "+999"]
)
awkward_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | awkward_text,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(awkward_text, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def mangled(draw, original, filler):
    """The original with a few stretches replaced, and perhaps cut short."""
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(original)))
        original = original[:at] + draw(filler) + original[at + draw(st.integers(0, 12)) :]
    return original[: draw(st.none() | st.integers(0, len(original)))]


def portfolio():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo("statblocks_xml/1.xml"), XML, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def slots(value):
    """Every place in a JSON document, as a container and a key."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def assert_read_or_refused(read, data):
    try:
        found = read(data)
    except KnockbackError as error:
        assert b"\n" not in error.message.encode()
        return
    report = msgspec.json.decode(msgspec.json.encode(found.to_dict()))
    assert msgspec.convert(report["characters"], list[Character])


@seeded
@given(st.sampled_from(TEXTS).flatmap(lambda text: mangled(text, awkward_text)))
def test_stat_blocks(text):
    assert_read_or_refused(read_stat_blocks, text)


@seeded
@given(mangled(XML, st.binary(max_size=4)))
def test_xml_bytes(data):
    assert_read_or_refused(read_herolab_xml, data)


@seeded
@given(st.sampled_from([each.span() for each in re.finditer(rb'(?<==")[^"]*', XML)]), awkward_text)
def test_xml_values(span, value):
    data = XML[: span[0]] + value.encode(errors="replace") + XML[span[1] :]
    assert_read_or_refused(read_herolab_xml, data)


@seeded
@given(st.dictionaries(st.integers(-150, 60), st.integers(0, 255), max_size=3), st.integers(0, 9))
def test_portfolios(changes, cut):
    data = bytearray(portfolio())
    for at, byte in changes.items():  # the zip's headers are at its two ends
        data[at] = byte
    assert_read_or_refused(read_portfolio, bytes(data if cut else data[:-40]))


@seeded
@given(st.data(), awkward_json)
def test_foundry_actors(data, value):
    actor = json.loads(ACTOR)
    places = list(slots(actor))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = value
    assert_read_or_refused(read_actor, actor)
