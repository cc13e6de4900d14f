"""A block reads the same wherever its lines and its pages happen to end."""

import re
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from knockback._games.mm3.importers.statblock import read_stat_blocks
from knockback._games.mm3.request import Attack

TEXTS = {
    path.stem.removeprefix("text_"): re.sub(r"\[/?(b|size)[^]]*]", "", path.read_text("utf-8"))
    for path in sorted((Path(__file__).parent / "fixtures").glob("text_*.txt"))
}
ABILITIES = "STR 4, STA 3, AGL 2, DEX 0, FGT 5, INT 0, AWE 1, PRE 0"
DEFENSES = "Dodge 4, Parry 5, Fort 5, Tou 6, Will 2"
VEHICLES = [
    "Van - PL 5\nStrength 8, Defense -2, Toughness 9, Size Huge\nPowers\nJets: Flight 4\n",
    "SKY SLED PL7\nSize Large, Str 4, Speed 7, Def -1, Tou 8\n",
]


def wrapped(text, width):
    lines = text.splitlines()
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)


def read(text):
    """A line's end may part the text that is kept in another place, but changes no value."""
    return tuple(replace(each, other_traits=()) for each in read_stat_blocks(text).characters)


@pytest.mark.parametrize("style", TEXTS)
@pytest.mark.parametrize(
    "furniture",
    [
        "42",
        "Page 12",
        "42\nCHAPTER 3: VILLAINS",
        "MUTANTS & MASTERMINDS\n117",
        "Harbour City Sourcebook\n88",
        "ROGUES GALLERY 42",
    ],
)
def test_a_page_may_end_at_any_line(style, furniture):
    lines, expected = TEXTS[style].splitlines(), read(TEXTS[style])
    for at in range(len(lines) + 1):
        assert read("\n".join([*lines[:at], furniture, *lines[at:]])) == expected, lines[:at]


@pytest.mark.parametrize("style", TEXTS)
def test_lines_may_wrap_at_any_width(style):
    expected = read(TEXTS[style])
    for width in range(18, 60, 2):
        assert read(wrapped(TEXTS[style], width)) == expected, width


def test_a_low_page_number_beside_a_lone_value_is_asked_about():
    found = read_stat_blocks(TEXTS["web_copy"].replace("Strength\n5", "Strength\n12\n5"))
    assert found.characters[0].strength == 5
    assert 'Choose "as read" (Strength 5) or "page 5" (Strength 12)' in found.questions[0]


def test_a_running_head_like_a_name_is_pointed_out():
    found = read_stat_blocks(f"Bruiser\n42\nHarbour City\nPL 5\n{ABILITIES}\n{DEFENSES}")
    assert 'Harbour City: check the name, which may be "Bruiser"' in found.notes[0]


def test_a_page_number_is_no_value_for_a_block_cut_short():
    found = read_stat_blocks(f"Bruiser PL5\n{ABILITIES}\nDodge 4, Parry 5, Tou\n42")
    assert "Toughness could not be read" in found.questions[0]


@pytest.mark.parametrize("vehicle", VEHICLES)
def test_a_vehicle_lends_neither_its_name_nor_its_size(vehicle):
    first, last = TEXTS["herolab"], TEXTS["pdf_columns"]
    assert read(first + vehicle + last) == read(first) + read(last)
    assert read(vehicle + last) == read(last)


@pytest.mark.parametrize("width", [20, 28, 35, 200])
def test_a_header_wraps_without_taking_the_name(width):
    header = (
        "Doctor Pendulum the Unwound\nReal Name: Henrietta Aldous Featherstone\n"
        "Role: Clockwork Mastermind, Part-Time Lecturer\n"
        "Group Affiliations: The Escapement, The Night Shift\nPL 9 (135)"
    )
    text = wrapped(f"{header}\n{ABILITIES}\n{DEFENSES}\n" * 2, width)
    assert [each.name for each in read(text)] == ["Doctor Pendulum the Unwound"] * 2


@pytest.mark.parametrize(
    "table",
    [
        "| Attack | Bonus | Effect | Save |\n|---|---|---|---|\n"
        "| Unarmed | +5 | Damage 4 | DC 19 vs Toughness |\n"
        "| Ray | +7 | Ranged Damage 8 | DC 23 vs Toughness |",
        "Name | Range | Damage | To hit\n:--|:-:|--|--\n"
        "Unarmed | Close | 4 | 5\nRay | Ranged | 8 | 7",
        "| Attack | Bonus | Effect | Rank | Crit |\n|-|-|-|-|-|\n"
        "| Unarmed | +5 | Damage | 4 | 20 |\n| Ray | +7 | Ranged Damage | 8 | - |",
        "Attack\tBonus\tDC\tNotes\nUnarmed\t+5\t19\t\nRay\t+7\t23\tRanged",
        "<table><tr><th>Attack</th><th>Bonus</th><th>Effect</th></tr>\n"
        "<tr>\n<td>Unarmed</td>\n<td>+5</td>\n<td>Damage (4)</td>\n</tr>\n"
        "<tr><td>Ray</td><td>+7</td><td>Damage (Rank 8, Ranged)</td></tr></table>",
        "Offense\nUnarmed +5 Damage 4 DC 19 vs Toughness\n"
        "Ray +7 Ranged Damage 8 DC 23 vs Toughness",
        "Attacks:\n- Unarmed: +5, Damage [Rank 4]\n- Ray: +7, Ranged, Rank 8 Damage",
    ],
)
@pytest.mark.parametrize("layout", ["{table}\n{defenses}", "{defenses}\n\n{table}\nFlight 3"])
def test_attack_tables(table, layout):
    text = f"Ray PL5\n{ABILITIES}\n" + layout.format(table=table, defenses=DEFENSES)
    (character,) = read(text)
    assert character.toughness == 6
    assert character.attacks == (
        Attack(name="Unarmed", bonus=5),
        Attack(name="Ray", bonus=7, damage=8, strength_based=False, ranged=True),
    )


def test_a_table_with_a_column_of_totals():
    table = "| Defense | Base | Bought | Total |\n|-|-|-|-|\n| Dodge | 2 | 3 | 5 |\n"
    table += "| Parry | 5 | 1 | 6 |\n| Toughness | 3 | 4 | 7 |"
    (character,) = read(f"Bruiser PL5\n{ABILITIES}\n{table}")
    assert (character.dodge, character.parry, character.toughness) == (5, 6, 7)
