"""Files that we cannot read get our own error, which names the cause."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._errors import KnockbackError
from knockback._importers import recognise
from knockback._importers.recognise import read_any

FILES = {path.name: path.read_bytes() for path in sorted(Path(__file__).parent.glob("files/*"))}
STAT_BLOCK = b"Boiler Man PL8\nSTR 10, STA 8, AGL 0, DEX 0, FGT 6\nDodge 4, Parry 6, Toughness 12"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def zip_of(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "")
    return data.getvalue()


BAD_FILES = {
    "empty": b" \r\n",
    "PDF": b"%PDF-1.7\n",
    "bare picture": b"\xff\xd8\xff\xe0",
    "workbook is damaged": zip_of("xl/workbook.xml"),
    "web page": b"<!DOCTYPE html><p>STR 4",
    "binary": b"\x7fELF\x02\x01\0\0\0",
    "Dungeon Alchemist": b'{"walls": [{"wall3D": {}}], "pixelsPerTile": 150, "grid": {"x": 4}}',
    "cut short": FILES["cellar.dd2vtt"][:-10],
    "nested too deeply": b"[" * 100_000,
    "TOML is nested too deeply": b"a" + b".a" * 30_000 + b" = 1",
    "more than 200 faults": b"Name,Str\n" + b"A,lots\n" * 300,
    "4,000,000 values": b"[" + b"{}," * 2_000_001,
    "8 MB": b"a" * 9_000_000,
    "20,000 characters": b"Name,Str\n" + b"A,1\n" * 20_001,
    "no map or character": b'{"dependencies": {}}',
    "neither a stat block nor a roster": b"Dear diary, today I flew.",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(KnockbackError, match=cause):
        read_any(BAD_FILES[cause])


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0", b"<svg></svg>"])
def test_a_bare_picture_is_pointed_to_the_page(data):
    with pytest.raises(KnockbackError, match="open a fight in the page and drop"):
        read_any(data)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(recognise, "FILE_LIMIT_MB", 1)
    with pytest.raises(KnockbackError, match="limit of 1 MB"):
        read_any(FILES["cellar.dd2vtt"] + b" " * 2**20)


@pytest.mark.parametrize("start", [b"", b"[b]", b"<Villain> ", b"[Villain]\n", b"PK "])
def test_a_stat_block_is_not_taken_for_json_xml_toml_or_a_zip(start):
    assert read_any(start + STAT_BLOCK).characters[0].strength == 10


ATTACK_TABLE = b"""
| Name | Range | Damage | To hit |
|---|---|---|---|
| Steam Jet | Ranged | 8 | +6 |
| Wrench | Close | 12 | +7 |
"""


@pytest.mark.parametrize("table", [ATTACK_TABLE, ATTACK_TABLE.replace(b"Range |", b"Size |")])
def test_a_stat_blocks_table_of_attacks_is_no_roster(table):
    (sheet,) = read_any(STAT_BLOCK + table).characters
    assert (sheet.name, sheet.toughness) == ("Boiler Man", 12)
    attacks = {each.name: (each.bonus, each.ranged) for each in sheet.attacks}
    assert attacks.items() >= {"Steam Jet": (6, True), "Wrench": (7, False)}.items()


def test_that_table_alone_is_a_roster():
    assert [each.name for each in read_any(ATTACK_TABLE, "mm3").characters] == [
        "Steam Jet",
        "Wrench",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (b"<Dr. Vex> (HD 3d8, HP 14, AC 12. He attacks with a cane for 1d4.)", "Dr. Vex"),
        (STAT_BLOCK.replace(b"Boiler Man", b"<Boiler Man>"), "Boiler Man"),
        (b"<Name>,<Strength>\n<Ox>,<9>", "Ox"),
    ],
)
def test_a_terminals_colours_are_no_part_of_any_text(text, name):
    coloured = read_any(text.replace(b"<", b"\x1b[1;32m").replace(b">", b"\x1b[0m"))
    assert coloured == read_any(text.translate(None, b"<>"))
    assert coloured.characters[0].name == name


def test_a_stat_block_is_refused_for_the_other_game():
    with pytest.raises(KnockbackError, match="not Victorious"):
        read_any(STAT_BLOCK, "victorious")


def test_a_map_suits_either_game():
    assert read_any(FILES["cellar.dd2vtt"], "victorious") == read_any(FILES["cellar.dd2vtt"])


def assert_read_or_refused(data):
    try:
        found = read_any(data)
    except KnockbackError as error:
        assert error.message.encode()
    else:
        assert found.characters or found.map
        assert json.dumps(found.to_dict(), allow_nan=False, ensure_ascii=False).encode()


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_anywhere_gets_only_our_errors(name):
    for length in range(len(FILES[name])):
        assert_read_or_refused(FILES[name][:length])


NOISE = st.binary(max_size=4) | st.sampled_from(
    [*(bytes([sign]) for sign in b'",;\n[]{}=-'), b"1e999", b"9" * 5000, b"\\ud800", b"null"]
)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
@seeded
@given(st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 8), NOISE), min_size=1, max_size=3))
def test_mangled_bytes_get_only_our_errors(name, edits):
    data = bytearray(FILES[name])
    for place, length, noise in edits:
        start = place % len(data)
        data[start : start + length] = noise
    assert_read_or_refused(bytes(data))


def slots_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots_in(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cellar.dd2vtt", "warehouse.json", "cast.json"])
@pytest.mark.parametrize(
    "wrong", [None, True, 0, -1e308, 10**400, "", "inf", [], [[]], {}], ids=type
)
def test_a_wrong_value_anywhere_gets_only_our_errors(name, wrong):
    document = json.loads(FILES[name])
    for parent, key in list(slots_in(document)):
        right, parent[key] = parent[key], wrong
        assert_read_or_refused(json.dumps(document).encode())
        parent[key] = right
