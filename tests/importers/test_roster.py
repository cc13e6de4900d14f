"""Rosters as people really save them, and as we write them."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.mm3 import request as mm3
from knockback._games.registry import GAMES
from knockback._games.victorious import request as victorious
from knockback._importers.recognise import read_any
from knockback._importers.roster.writing import write_roster
from knockback._schema.checking import checked
from knockback._schema.fields import fields_of
from knockback._text.names import folded

CLEAN = (Path(__file__).parent / "files" / "roster.csv").read_text("utf-8")
HEADER, BODY = CLEAN.split("\n", 1)


def read(text, game=None):
    return read_any(text.encode(), game)


def only(text, game=None):
    (character,) = read(text, game).characters
    return character


def test_the_clean_roster():
    zoe, boiler_man, pirate = read(CLEAN).characters
    assert zoe == mm3.Character(
        name="Zoë Quickstep", strength=2, toughness=5, parry=12, dodge=13, mass=1, acrobatics=11
    )
    assert boiler_man.acrobatics is None
    assert (pirate.can_fly, pirate.minion) == (True, True)


VARIANTS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "declared separator": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Our heroes; spring, week 2,,\n,,\n\n" + CLEAN,
    "title that is a heading": "Hero\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty margins": "".join(f",{row},,\n" for row in CLEAN.splitlines()),
    "repeated header": f"{CLEAN}{HEADER}\n",
    "short headings": "CHARACTER,STR,tou,Par.,Dge,Mass (rank),Acro,Fly?,minion\n" + BODY,
    "ticks": CLEAN.replace("yes", "x").replace(",no", ","),
    "German tick boxes": CLEAN.replace("yes", "WAHR").replace(",no", ",FALSCH"),
    "signs": CLEAN.replace(",2,", ",+2,").replace(",5,", ",'+5,").replace(",,", ",-,"),
    "scientific format": CLEAN.replace(",12,", ",1.20E+01,"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "Markdown": f"{HEADER}\n---,:-:\n{BODY}".replace(",", " | "),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_one_does(variant):
    assert replace(read(VARIANTS[variant]), accounts=()) == replace(read(CLEAN), accounts=())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding(encoding):
    assert read_any(CLEAN.encode(encoding)) == read(CLEAN)


def test_the_game_is_told_from_the_columns():
    assert only("Name,Str,Lvl,HP,AC,Con,Con prime\nVesper,9,4,31,15,+2,x") == victorious.Character(
        name="Vesper", level=4, hp=31, ac=15, con_mod=2, con_prime=True
    )


def test_columns_that_both_games_have_need_the_game():
    with pytest.raises(KnockbackError, match="Masterminds 3e or Victorious"):
        read("Name,Can fly\nVesper,yes")
    assert only("Name,Can fly\nVesper,yes", "victorious").game == "victorious"


@pytest.mark.parametrize("text", [CLEAN, "Name,Game\nZoë,M&M 3e"])
def test_another_games_roster_is_refused(text):
    with pytest.raises(KnockbackError, match="not Victorious"):
        read(text, "victorious")


@pytest.mark.parametrize(
    ("columns", "mass"),
    [
        ("Weight\nA,350 lb", 3),
        ("Weight\nA,350", 3),
        ("Weight (kg)\nA,350", 4),
        ("Mass\nA,90kg", 2),
        ("Mass,Weight\nA,7,350 lb", 7),
        ("Mass,Weight\nA,,350 lb", 3),
    ],
)
def test_a_weight_gives_mass(columns, mass):
    assert only(f"Name,{columns}").mass == mass


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Str,Tou\nA,1,", "Toughness was not given"),
        ("Name,Str,Motto\nA,1,Onward", 'skipped: "Motto"'),
        ("Name,Str,Strength\nA,1,2", 'skipped: "Str"'),
        ("Name,Con,HP\nA,16,9", "read as the modifier"),
        ("Name,Str,Size\nA,1,Medium", '"Medium" is not a length'),
    ],
)
def test_guesses_and_losses_are_noted(text, words):
    assert words in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("B,1,lots", 'Column "Tou": "lots"'),
        ("B,1,5/8", '"5/8"'),
        ("B,1,2.5", '"2.5"'),
        ("B,1,101", "-100 to 100"),
        ("B, Jr,1,2", "more cells than the header"),
        (",1,2", "no name"),
        ("Villains,,", '"Villains"'),
        ("Total,1,2", "summary"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_and_left_out(row, words):
    found = read(f"Name,Str,Tou\nA,1,2\n\n{row}\n")
    assert [character.name for character in found.characters] == ["A"]
    assert found.notes[0].startswith("Row 4 ")
    assert words in found.notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,HP,Damage\nA,4,2d", 'Row 2 .* "Damage": "2d"'),
        ("Name,Str\n", "Add a row"),
        ("Who,Parry,Mass\nA,1,2", '"Name"'),
        ('Name,Str\nA,1\n"B,2\nC,3\n', "Row 3 .* quote"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(text, words):
    with pytest.raises(KnockbackError, match=words):
        read(text)


@pytest.mark.parametrize(
    "headings",
    [
        "Attack,Attack bonus,Damage,Attack 2,Attack bonus 2,Damage 2",
        "Attack 1 name,Attack 1 bonus,Attack 1 damage,Attack 2 name,Attack 2 bonus,Attack 2 damage",
        "Weapon,To hit,Dmg,Weapon,To hit,Dmg",
    ],
)
def test_further_attacks_are_numbered_or_repeated(headings):
    assert only(f"Name,HP,{headings}\nA,9,Cane,+3,1d6+2,Fist,,2").attacks == (
        victorious.Attack(name="Cane", bonus=3, damage="1d6+2"),
        victorious.Attack(name="Fist", damage=2),
    )


def test_a_number_under_attack_is_its_bonus():
    assert only("Name,Str,Attack,Damage\nA,4,+8,3").attacks == (mm3.Attack(bonus=8, damage=3),)


def test_an_export_has_the_usual_columns_and_the_rare_ones_in_use():
    hero = mm3.Character(name="A", impervious=8, id=3, at=(5, 5), attacks=(mm3.Attack(bonus=-1),))
    (row,) = csv.DictReader(io.StringIO(write_roster([hero])))
    assert list(row)[:3] == ["Name", "Game", "Strength"]
    assert (row["Impervious"], row["Attack bonus"], row["Can fly"]) == ("8", "-1", "no")
    assert not {"Bruises", "id", "at"} & row.keys()


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A", "@SUM(A1)", "'=1"])
def test_text_cannot_become_a_formula(name):
    hero = mm3.Character(name=name, attacks=(mm3.Attack(name=name),))
    text = write_roster([hero])
    (row,) = csv.DictReader(io.StringIO(text))
    assert row["Name"] == row["Attack"] == f"'{name}"
    assert only(text) == hero


NOTES = st.sampled_from(["Immune to fire", "=1", "a | b", "none", "?", " Tall* ", '{"a', "6/4/25"])
SPELLED = {
    "area": st.fixed_dictionaries(
        {
            "shape": st.sampled_from(["burst", "cone"]),
            "size_ft": st.sampled_from([None, 7.5, 1 / 3]),
        }
    ),
    "affliction": st.fixed_dictionaries(
        {
            "rank": st.integers(0, 100),
            "conditions": st.lists(
                st.lists(st.sampled_from(["dazed", "prone"]), max_size=2), min_size=1, max_size=3
            ),
        },
        optional={
            "resisted_by": st.just("dodge"),
            "overcome_by": st.sampled_from(["will", "strength"]),
            "progressive": st.booleans(),
            "cumulative": st.booleans(),
        },
    ),
    "skills": st.dictionaries(
        st.sampled_from(["insight", "close combat: claws", "expertise: 1920s, jazz", "=a"]),
        st.integers(-5, 20),
    ),
    "other_traits": st.lists(NOTES | st.just("Luck 2, Healing 4"), max_size=2),
    "reminders": st.lists(
        st.fixed_dictionaries(
            {"text": NOTES, "when_targeted": st.just(True)}, optional={"shown": st.booleans()}
        ),
        max_size=2,
    ),
}


def values_of(field):
    values = {
        "integer": st.integers(field.low, field.high),
        "number": st.sampled_from([0.125, 5, 7.5, 30]),
        "spelled": SPELLED.get(field.name),
        "flag": st.booleans(),
        "text": st.text("Zoë 1=,;|\t\n\"'-", min_size=1, max_size=6).map(
            lambda text: text.strip() or "Total"
        ),
        "dice": st.sampled_from([-3, 4, "2d6+3", "-1+d4"]),
        "choice": st.sampled_from(field.choices or [None]),
        "choices": st.lists(st.sampled_from(field.choices or [None]), max_size=2),
    }[field.kind]
    return values | st.none() if field.nullable and field.name != "name" else values


def characters_of(game):
    def parts(struct):
        return {name: values_of(field) for name, field in fields_of(struct).items()}

    attacks = st.lists(st.fixed_dictionaries({}, optional=parts(game.attack)), max_size=3)
    sheets = st.fixed_dictionaries(parts(game.character) | {"attacks": attacks})
    return sheets.map(lambda sheet: checked(sheet, game.character))


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(
        st.one_of(*map(characters_of, GAMES.values())),
        min_size=1,
        max_size=3,
        unique_by=lambda sheet: folded(sheet.name),
    ),
    st.sampled_from(",;\t"),
)
def test_an_export_reads_back_to_the_same_characters(characters, delimiter):
    found = read(write_roster(characters, delimiter))
    assert list(found.characters) == characters
    assert not any("skipped" in note or "left out" in note for note in found.notes)


def test_cells_as_a_stat_block_prints_them():
    found = read("Name,Tou,Flight,Wall-crawling\nMoth,6/4*,5,yes\nSlug,3,0,no\nAnt,3,no,2")
    values = [(each.toughness, each.can_fly, each.wall_crawling) for each in found.characters]
    assert values == [(6, True, 1), (3, False, 0), (3, False, 2)]
    assert 'without Defensive Roll: "Moth".' in found.notes[0]


def test_a_sideways_roster_is_not_taken_for_a_stat_block():
    with pytest.raises(KnockbackError, match="in each column"):
        read("Friday\nName,Moth,Slug\nStr,4,5\nToughness,6,7\nDodge,1,2")


@pytest.mark.parametrize(
    ("heading", "cell", "values"),
    [
        ("Tou", "8*", {"toughness": 8}),
        ("Tou", "8 (Impervious 4)", {"toughness": 8, "impervious": 4}),
        ("Tou", "12 Imp.", {"toughness": 12, "impervious": 12}),
        ("Tou", "12 (10 impervious)", {"toughness": 12, "impervious": 10}),
        ("Tou", "8 (5 without Defensive Roll)", {"toughness": 8, "defensive_roll": 3}),
        ("Imp;Tou", "2;8 (Imp 4)", {"toughness": 8, "impervious": 2}),
        ("Tou;Imp", "8 (Imp 4);2", {"toughness": 8, "impervious": 2}),
        ("Str", "8.000", {"strength": 8}),
        ("Str", "\uff0d\uff12", {"strength": -2}),
        ("Weight (kg)", "5.55E+01", {"mass": 2}),
        ("Weight\n-;kg", "1200", {"mass": 6}),
        ("Weight (kg)\n-;kg", "1200", {"mass": 6}),
        ("Str", "Rank 8", {"strength": 8}),
        ("Str;Acrobatics", "1;6 (+10)", {"acrobatics": 10}),
        ("Mass", "3 (400 lb)", {"mass": 3}),
        ("Mass in kg", "20", {"mass": 0}),
        ("Weight_kg", "1 200", {"mass": 6}),
        ("Weight", "1,200 lbs.", {"mass": 5}),
        ("Weight", "1.200,5 kg", {"mass": 6}),
        ("Weight", "~180 lb (82 kg)", {"mass": 2}),
        ("Weight", "0.750 kg", {"mass": -5}),
        ("Str;Size (m)", "1;3", {"size_ft": 9.84}),
        ("Str;Size in yards", "1;2", {"size_ft": 6}),
        ("Str;Size (m)", "1;10 ft", {"size_ft": 10}),
        ("Str;Size", "1;1,5 m", {"size_ft": 4.92}),
        ("HP", "20/25", {"hp": 20, "max_hp": 25}),
        ("HP", "1,200", {"hp": 1200}),
        ("HP", "1.200", {"hp": 1200}),
        ("HP", "38 hp", {"hp": 38}),
        ("HP (current);HP (max)", "3;9", {"hp": 3, "max_hp": 9}),
        ("Level", "5th", {"level": 5}),
        ("Con", "16 (+2)", {"con_mod": 2}),
        ("Primes", "Str, Dex", {"con_prime": False, "dex_prime": True}),
        ("HP;Damage", "1;2-12", {"attacks": (victorious.Attack(damage="2d6"),)}),
    ],
)
def test_a_cell_as_people_write_it(heading, cell, values):
    found = read(f"Name;{heading}\nA;{cell}")
    assert {name: getattr(found.characters[0], name) for name in values} == values
    assert found.notes == ()


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value", "words"),
    [
        ("Weight", "1.200 kg", "mass", 6, "two ways"),
        ("Weight", "81.647 kg", "mass", 2, "two ways"),
        ("Str", "(1)", "strength", -1, "negative"),
        ("Str;Speed", "1;30", "speed", 30, "in feet"),
        ("Dodge", "8/4", "dodge", 8, "the first was taken"),
        ("AC", "15 (leather)", "ac", 15, "remark in brackets"),
        ("HP", "9.000", "hp", 9000, "thousands"),
        ("HP", "25/20", "hp", 20, "the lower"),
        ("Str;Size (hexes)", "1;2", "size_ft", 5, '"2 hexes" is not a length'),
    ],
)
def test_a_cell_that_leaves_a_doubt(heading, cell, field, value, words):
    found = read(f"Name;{heading}\nA;{cell}")
    assert getattr(found.characters[0], field) == value
    assert words in found.notes[0]


@pytest.mark.parametrize("date", ["04-Jun", "Jun-04", "06. Apr", "6/4/2025", "2025-06-04 00:00:00"])
def test_a_date_that_a_spreadsheet_made_is_named(date):
    assert "is a date" in read(f"Name,Tou\nA,1\nB,{date}").notes[0]


def test_a_missing_column_is_routine_and_a_blank_cell_is_not():
    found = read("Name,Str,Tou\nA,1,2\nB,1,\n")
    assert found.notes == ('Toughness was not given, and is taken as 0: "B".',)
    assert 'Mass was not given, and is taken as 2: "A" and "B".' in found.routine_notes


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("Attack,Damage\nA,10,Punch,12", {"damage": 2, "strength_based": True}),
        ("Attack,Damage\nA,10,Club,3", {"damage": 3, "strength_based": True}),
        ("Attack,Damage,Strength-based\nA,10,Club,12,yes", {"damage": 12, "strength_based": True}),
        ("Attack,Damage,Ranged\nA,10,Ray,12,yes", {"damage": 12, "strength_based": False}),
        ("Attack,Damage\nA,1,Pistol,3", {"damage": 3, "strength_based": False, "ranged": True}),
    ],
)
def test_with_no_strength_based_column_damage_is_read_as_in_a_stat_block(columns, expected):
    (attack,) = only(f"Name,Str,{columns}").attacks
    assert {name: getattr(attack, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("columns", "fields", "choices"),
    [
        ("Tou\nA,#N/A", ["toughness"], {}),
        ("Str,Dodge\nA,1,#REF!", ["dodge"], {}),
        ("HP,AC\nA,9,Err:502", ["ac"], {}),
        ("Str,Attack,Damage,Attack 2,Damage 2\nA,1,,,Kick,#DIV/0!", ["attacks[0].damage"], {}),
        ("Str,Damage\nA,#NV,10", ["strength", "attacks[0].damage"], {}),
        ("Tou,Defensive Roll\nA,3,23", ["defensive_roll"], {}),
        ("Weight\nA,350", ["mass"], {"lb": 3, "kg": 4}),
        ("Mass\nA,90", ["mass"], {"lb": 1, "kg": 2}),
        ("Mass\nA,25", ["mass"], {"lb": -1, "kg": 1, "rank": 25}),
        ("Mass (rank)\nA,25", [], {}),
        ("Str,Mass\nA,1,4", [], {}),
    ],
)
def test_what_a_row_is_asked(columns, fields, choices):
    (account,) = read(f"Name,{columns}").accounts
    assert [each.field for each in account.questions] == fields
    offered = [choice for each in account.questions for choice in each.choices]
    assert {each.name: each.changes["mass"] for each in offered} == choices


def test_columns_of_powers_and_skills_are_read_and_kept():
    found = read(
        "Name;Str;Powers;Advantages;Deception;Insight;Secret\n"
        "A;1;Leaping 5, Burrowing 2;Takedown, Luck;+6;2 (+4);a spy"
    )
    (hero,) = found.characters
    assert (hero.leaping, hero.takedown, hero.skills) == (5, 1, {"deception": 6, "insight": 4})
    assert hero.other_traits == ("Leaping 5, Burrowing 2", "Takedown, Luck")
    assert "looks like a way to move" in found.notes[0]
    assert [line.text for line in found.accounts[0].source if line.unread] == ["Secret: a spy"]


def test_a_repeated_name_is_numbered():
    found = read("Name,Str\nThug,1\nthug,2\nThug 2,3\nThug,4")
    assert [each.name for each in found.characters] == ["Thug", "thug 3", "Thug 2", "Thug 4"]
    assert "numbered" in found.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Game,Str,Tou,HP,AC\nMoth,mm3,4,lots,,\nTull,Victorious,,,38,15",
        "Name,Str,Tou,Parry,HP,AC\nMoth,4,6,2,,\nTull,,,,38,15",
        '[{"name": "Moth", "game": "mm3"}, {"name": "Tull", "game": "victorious"}]',
    ],
)
def test_of_a_cast_of_both_games_the_wanted_one_is_read(text):
    found = read(text, "victorious")
    assert [each.name for each in found.characters] == ["Tull"]
    assert found.notes == ('Left out for not being for Victorious: "Moth".',)


def test_tick_boxes_that_were_filled_down_are_no_rows():
    assert read("Name,Str,Minion\nA,1,TRUE\n" + ",,FALSE\n" * 999).notes == ()


def test_a_value_made_of_parts_is_one_short_text():
    cells = {
        "Reminders": "Insubstantial 2 | Immune to fire",
        "Area": "cone 120",
        "Affliction": "8 will: dazed / stunned, impaired",
    }
    witch = only(f"Name;Str;{';'.join(cells)}\nA;1;{';'.join(cells.values())}")
    (hex_,) = witch.attacks
    assert [each.text for each in witch.reminders] == ["Insubstantial 2", "Immune to fire"]
    assert (hex_.area.size_ft, hex_.affliction.conditions[1]) == (120, ("stunned", "impaired"))
    (row,) = csv.DictReader(io.StringIO(write_roster([witch])))
    assert {heading: row[heading] for heading in cells} == cells
