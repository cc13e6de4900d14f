"""Our own TOML and JSON characters."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from knockback._errors import KnockbackError
from knockback._games.mm3.request import Attack, Character
from knockback._importers.character_file import read_character
from knockback._importers.recognise import read_any

FILES = Path(__file__).parent / "files"
TOML = (FILES / "boiler_man.toml").read_text("utf-8")
CAST = (FILES / "cast.json").read_bytes()
BOILER_MAN = Character(
    name="Boiler Man",
    strength=10,
    toughness=12,
    mass=3,
    attacks=(Attack(name="Piston punch", bonus=8, damage=2),),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_may_be_written_as_on_a_sheet(encoding):
    data = TOML.replace("\n", "\r\n").encode(encoding)
    assert read_character(data, "mm3") == BOILER_MAN
    assert read_any(data).characters == (BOILER_MAN,)


@pytest.mark.parametrize(
    "text", ['{"Strength": 4.0}', "```toml\nstrength = 4\n```", "strength\u00a0= 4"]
)
def test_a_copied_or_generated_file_is_read_too(text):
    assert read_character(text.encode(), "mm3") == Character(strength=4)


def test_each_character_of_a_list_has_its_own_game():
    assert [each.game for each in read_any(CAST).characters] == ["mm3", "victorious"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_report_reads_back(encoding):
    found = read_any(CAST)
    assert read_any(json.dumps(found.to_dict(), ensure_ascii=False).encode(encoding)) == found


def test_a_toml_cast_names_its_game_once():
    text = b'game = "victorious"\n[[characters]]\nname = "A"\n[[characters]]\nname = "B"'
    assert [each.game for each in read_any(text).characters] == ["victorious"] * 2


@pytest.mark.parametrize(
    ("data", "game", "words"),
    [
        (b"strenght = 4", "mm3", 'Did you mean "strength"'),
        (b'strength = "lots"', "mm3", 'strength: "lots"'),
        (b"strength = 400", "mm3", "-100 to 100"),
        (b'mass = "3 stone"', "mm3", "mass: .* not a weight"),
        (b"strength = ", "mm3", "not valid TOML"),
        (b'{"attacks": [{"damage": "2d"}]}', "victorious", "not a number or dice"),
        (b'{"Strength": 1, "strength": 2}', "mm3", "twice"),
        (b"hp = 4", "mm3", "for Victorious"),
        (b'game = "mm3"', "victorious", "not Victorious"),
        (b'game = "chess"', "mm3", "Unknown game"),
        (b"[{}, {}]", "mm3", "2 characters"),
        (b"", "mm3", "no character"),
    ],
)
def test_a_fault_is_named(data, game, words):
    with pytest.raises(KnockbackError, match=words):
        read_character(data, game)


def test_reading_one_character_loads_no_other_importer():
    script = "import sys, knockback._importers.character_file; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    unwanted = {"chardet", "defusedxml", "knockback._importers.roster"}
    assert unwanted.isdisjoint(loaded)


@pytest.mark.parametrize(
    "reminders", ['"Tall | Wet"', '["Tall", "Wet"]', '["Tall", {text = "Wet"}]']
)
def test_a_value_made_of_parts_may_be_a_short_text(reminders):
    text = f'reminders = {reminders}\n[[attacks]]\narea = "burst"\naffliction = "8 will: dazed"'
    witch = read_character(text.encode(), "mm3")
    assert [each.text for each in witch.reminders] == ["Tall", "Wet"]
    assert (witch.attacks[0].area.shape, witch.attacks[0].affliction.rank) == ("burst", 8)
