"""A block that is disturbed reads the same, or keeps the new text, or asks."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.pasted.scores import LABEL
from knockback._games.mm3.importers.statblock import read_stat_blocks

BLOCKS = [
    re.sub(r"\[/?(b|size)[^]]*]", "", path.read_text("utf-8")).strip()
    for path in sorted((Path(__file__).parent / "fixtures").glob("text_*.txt"))
]
UNKNOWN_POWERS = [
    "Zorblax Field: Gravity Control 7",
    "Zorblax 4",
    "Quill of Zorblax: Transmute 3, Limited to Tuesdays \N{BULLET} 6 points",
    '"Zorblax" Probability Shift 5 (Extras: Subtle) [10]',
    "Zorblax: Ranged Weaken Stamina 6",
]

HALF_A_PAIR = re.compile(rf"(?:[\W\d]|{LABEL})*|.* \+\d+|Close, .*", re.I)

seeded = settings(max_examples=400)


def values_of(sheet):
    attacks = tuple(sorted(sheet.attacks, key=repr))
    reminders = tuple(sorted(sheet.reminders, key=repr))
    return replace(sheet, other_traits=(), attacks=attacks, reminders=reminders)


def words_in(text):
    return set(re.findall(r"[^\W\d]{3,}", text.lower()))


def kept_in(found):
    return words_in(" ".join(text for each in found.characters for text in each.other_traits))


def names_in(found):
    return words_in(" ".join(attack.name for each in found.characters for attack in each.attacks))


def outcome(block, changed):
    """How the GM learns of the change, if there is anything to learn."""
    try:
        before, after = read_stat_blocks(block), read_stat_blocks(changed)
    except KnockbackError:
        return "refused"
    if after.questions:
        return "asked"
    was, now = kept_in(before), kept_in(after)
    marked = words_in(str([line.unread for each in after.accounts for line in each.source]))
    if was <= now | marked | names_in(after):
        if [*map(values_of, after.characters)] == [*map(values_of, before.characters)]:
            return "same"
        if now - was or names_in(after) & (was - now):
            return "kept"
    return "noted" if set(after.notes) - set(before.notes) else "silent"


def with_line(lines, at, line):
    return "\n".join([*lines[:at], line, *lines[at:]])


@seeded
@given(st.sampled_from(BLOCKS), st.sampled_from(UNKNOWN_POWERS), st.data())
def test_an_unknown_power_is_kept_or_asked_about(block, power, data):
    lines = block.splitlines()
    changed = with_line(lines, data.draw(st.integers(0, len(lines))), power)
    assert keeps(changed, "Zorblax"), changed
    assert outcome(block, changed) != "silent", changed


def keeps(text, word):
    try:
        found = read_stat_blocks(text)
    except KnockbackError:
        return True
    return any(word in " ".join(each.other_traits) for each in found.characters)


def movable(lines):
    """Half of a pair, such as a lone `5`, would make another sound block if it were moved."""
    return [at for at, line in enumerate(lines) if not HALF_A_PAIR.fullmatch(line)]


@seeded
@given(st.sampled_from(BLOCKS), st.data())
def test_a_line_may_move(block, data):
    lines = block.splitlines()
    line = lines.pop(data.draw(st.sampled_from(movable(lines))))
    changed = with_line(lines, data.draw(st.integers(0, len(lines))), line)
    assert outcome(block, changed) != "silent", changed


@seeded
@given(st.sampled_from(BLOCKS), st.integers(1, 30) | st.integers(31, 400), st.data())
def test_a_page_may_end_between_any_two_words(block, page, data):
    gap = data.draw(st.sampled_from([*re.finditer(r"\s+|$", block)]))
    changed = f"{block[: gap.start()]}\n{page}\n{block[gap.end() :]}"
    unpaged = f"{block[: gap.start()]}\n{block[gap.end() :]}"
    assert outcome(unpaged, changed) in ("same", "asked", "refused"), changed


HEADS = [
    "Junk Yard",
    "Rogues Gallery 12",
    "Page 7",
    "Powers and Perils",
    "Heroes & villains of the north",
    "47\nROGUES GALLERY",
]
GOLEM = (Path(__file__).parent / "fixtures" / "text_pdf_columns.txt").read_text("utf-8")
TITLE = "JUNKYARD GOLEM PL7 \N{BULLET} MR6"


@seeded
@given(st.sampled_from(BLOCKS), st.sampled_from(HEADS), st.data())
def test_a_page_may_end_inside_a_hyphenated_word(block, head, data):
    at = data.draw(st.sampled_from([*re.finditer(r"\b[A-Z][a-z]{2}(?=[a-z]{3})", block)])).end()
    unpaged, changed = (f"{block[:at]}-\n{each}{block[at:]}" for each in ("", f"{head}\n"))
    assert outcome(unpaged, changed) in ("same", "asked", "refused"), changed


@pytest.mark.parametrize("word", ["Imper-vious", "Cau-ses", "Dod-ge"])
@pytest.mark.parametrize("title", [TITLE, TITLE.replace(" PL", "\nPL")])
@pytest.mark.parametrize("next_block", ["", BLOCKS[1]], ids=["alone", "first of two"])
def test_a_title_may_stand_inside_a_hyphenated_word(word, title, next_block):
    broken = word.replace("-", f"-\n{title}\n")
    moved = GOLEM.replace(TITLE, "").replace(word.replace("-", ""), broken)
    golem, *others = read_stat_blocks(moved + next_block).characters
    assert (golem.name, golem.minion) == ("JUNKYARD GOLEM", True)
    assert (golem.impervious, golem.dodge) == (9, 3)
    assert [each.name for each in golem.attacks if each.causes_knockback] == ["Scrap Cannon"]
    assert others == ([*read_stat_blocks(next_block).characters] if next_block else [])


@pytest.mark.parametrize(
    ("power", "field"),
    [("Wall-\nCrawling\nlimited to steel", "wall_crawling"), ("Sky-\nHigh\nflight 4", "can_fly")],
)
def test_a_word_with_a_hyphen_of_its_own_loses_no_line(power, field):
    block = re.sub(r"Magnets.*\n.*", power, GOLEM)
    assert getattr(read_stat_blocks(block).characters[0], field)
