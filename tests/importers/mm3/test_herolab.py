import io
import struct
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.herolab import read_herolab_xml, read_portfolio
from knockback._games.mm3.request import Attack, Character

FIXTURES = Path(__file__).parent / "fixtures"
XML = (FIXTURES / "herolab.xml").read_text(encoding="utf-8")
TEXT = (FIXTURES / "text_herolab.txt").read_text(encoding="utf-8")
FOUND = read_herolab_xml(XML.encode())
INDEX = '<document><game name="Some Other Game"/></document>'
ENERGY = {"strength_based": False, "ranged": True}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def claiming_size(archive, size):
    """The zip, with another unzipped size in the directory entry of its last member."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def test_a_whole_character():
    extras = {"causes_knockback": True, "penetrating": 3, "resisted_by": "dodge"}
    slate = FOUND.characters[0]
    assert replace(slate, attacks=slate.attacks[1:], reminders=()) == Character(
        name="Señora Slate",
        other_traits=(
            "Taser +1 DC 15",
            "Stone Lungs: Immunity 2 (Suffocation)",
            "Tremor Sense (Advantages: Evasion 2)",
            "Quarry",
            "Landslide: Growth 8",
        ),
        strength=9,
        agility=2,
        dexterity=1,
        fortitude=11,
        will=5,
        athletics=12,
        speed=4,
        evasion=2,
        safe_fall=True,
        dodge=6,
        parry=7,
        toughness=12,
        defensive_roll=2,
        impervious=6,
        acrobatics=9,
        initiative=6,
        mass=4,
        size_ft=10,
        wall_crawling=1,
        knockback_immunity=True,
        withstand_damage=True,
        instant_up=True,
        attacks=(
            Attack(name="Gravel Spray", bonus=5, damage=8, **ENERGY, **extras),
            Attack(name="Knife", bonus=7, damage=1, improved_critical=1),
            Attack(name="Light Pistol", bonus=1, damage=3, **ENERGY),
            Attack(name="Slab", bonus=7, damage=2, improved_critical=4),
            Attack(name="Unarmed", bonus=7),
        ),
    )


@pytest.mark.parametrize(
    ("extra", "bonus"),
    [
        ('name="Area (Burst)" info="30 feet radius sphere, DC 18"', None),
        ('name="Area (Perception)"', None),
        ('name="Increased Range" ranks="2" info="perception"', None),
        ('name="Triggered: someone enters the area"', 5),
    ],
)
def test_area_and_perception_attacks_cannot_miss(extra, bonus):
    xml = XML.replace('name="Increased Range" info="ranged"', extra)
    assert read_herolab_xml(xml.encode()).characters[0].attacks[1].bonus == bonus


def test_a_minion_is_a_character_and_a_vehicle_is_not():
    assert FOUND.characters[1:] == (
        Character(
            name="Dust Devil", minion=True, agility=4, dodge=5, toughness=1, can_fly=True, speed=3
        ),
    )


@pytest.mark.parametrize(
    "note",
    [
        "Dump Truck: this is a vehicle",
        "Señora Slate: skipped Grab and Taser",
        "Señora Slate: Growth is switched off",
        "Señora Slate: Knife shows only DC 25",
        "Dust Devil: the sheet has no Strength rank",
        "Dust Devil: Parry could not be read",
        "Dust Devil: Flight is switched off",
        "Dust Devil: 175 lb",
    ],
)
def test_guesses_and_omissions_are_named(note):
    assert note in "\n".join(FOUND.to_dict()["notes"])


@pytest.mark.parametrize(
    ("declared", "used"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("UTF-8", "cp1252"),
        ("ISO-8859-1", "latin-1"),
        ("macintosh", "mac-roman"),
    ],
)
def test_encodings(declared, used):
    assert read_herolab_xml(XML.replace("UTF-8", declared).encode(used)) == FOUND


def test_an_old_portfolio_is_read_from_its_text():
    hero = f"<hero><statblock>{escape(TEXT)}</statblock></hero>"
    old = f'<document signature="Hero Lab Portfolio"><portfolio>{hero}</portfolio></document>'
    (character,) = read_herolab_xml(old.encode("latin-1")).characters
    assert (character.name, character.strength) == ("Iron Matron", 11)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (XML[:2000], "cut short"),
        (XML.replace("</powers>", "</power>"), "damaged"),
        (XML.replace("UTF-8", "no-such-thing"), "encoding"),
        (XML.replace("Mutants", "Dungeons").replace("powerlevel", "level"), "another game"),
        (XML.replace('"Agility"', '"Constitution"'), "second edition"),
        ('<!DOCTYPE d [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><d>&b;</d>', "entities"),
        ('<!DOCTYPE d [<!ENTITY a SYSTEM "elsewhere.txt">]><d>&a;</d>', "entities"),
        ("<svg/>", "not a Hero Lab export"),
        ("<a>" * 5000 + "</a>" * 5000, "not a Hero Lab export"),
        ("<a/>" * 1_000_001, "1,000,000 tags"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused_with_its_cause(xml, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_herolab_xml(xml.encode())


def test_a_portfolio_is_known_by_the_xml_inside():
    members = {"index.xml": INDEX, "statblocks_xml/1_Slate.xml": XML, "herolab/lead1.xml": "<"}
    assert read_portfolio(zipped(members)) == FOUND


def test_a_portfolio_without_xml_is_read_from_its_text():
    found = read_portfolio(zipped({"index.xml": INDEX, "statblocks_text/1_Matron.txt": TEXT}))
    assert [character.name for character in found.characters] == ["Iron Matron"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"holiday.jpg": "x"}), "not a Hero Lab portfolio"),
        (zipped({"index.xml": INDEX}), "Some Other Game"),
        (zipped({"index.xml": "<document/>"}), "holds no Mutants"),
        (zipped({"index.xml": INDEX})[:-30], "cut short"),
        (zipped({"index.xml": INDEX}, zipfile.ZIP_BZIP2), "compressed in a way"),
        (claiming_size(zipped({"index.xml": INDEX}), 2**31), "limit of 200 MB"),
        (claiming_size(zipped({"index.xml": " " * 1_000_000}), 10), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "zip",
)
def test_bad_zips_are_refused_with_their_cause(data, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_portfolio(data)
