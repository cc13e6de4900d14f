"""What a sheet holds beyond a plain hit: other defenses, Afflictions, areas and reminders."""

import json
from pathlib import Path

import pytest

from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.importers.herolab import read_herolab_xml
from knockback._games.mm3.importers.statblock import read_stat_blocks

FIXTURES = Path(__file__).parent / "fixtures"
USUAL = [["dazed"], ["stunned"], ["incapacitated"]]
SNARED = [["hindered", "vulnerable"], ["defenseless", "immobile"]]


def pasted(powers="", offense="Unarmed +5 (Damage 4)", defenses="Fort 7, Will 2"):
    return read_stat_blocks(
        "Bruiser PL5\nSTR 4, STA 3, AGL 2, DEX 1, FGT 5, INT 0, AWE 1, PRE 0\n"
        f"Powers: {powers}\nOffense: {offense}\nDodge 4, Parry 5, Tou 6, {defenses}\n"
    )


def sheet(found):
    return json.loads(json.dumps(found.to_dict()["characters"][0]))


def holds(values, expected):
    """`values`, cut down to the names in `expected`."""
    if not isinstance(expected, dict) or not isinstance(values, dict):
        return values
    return {name: holds(values[name], part) for name, part in expected.items()}


def reminders(found):
    assert all(each["when_targeted"] for each in sheet(found)["reminders"])
    return [each["text"] for each in sheet(found)["reminders"]]


@pytest.mark.parametrize(
    ("powers", "expected"),
    [
        ("", {"dexterity": 1, "fortitude": 7, "will": 2, "athletics": None, "speed": 0}),
        ("Athletics 3 (+7)", {"athletics": 7}),
        ("Flight 5, Speed 3", {"speed": 5}),
        ("Run: Speed 2 (Speed: 8 miles/hour), Leaping 9", {"speed": 2}),
        ("Speed 3 (top speed 250)", {"speed": 3}),
        ("Bike (Medium, Str 1, Speed 6, Toughness 8)", {"speed": 0}),
        ("Evasion, Improved Defense", {"evasion": 1, "improved_defense": True}),
        ("Evasion 2, Prone Fighting", {"evasion": 2, "prone_fighting": True}),
        ("Regeneration 5. Movement 1 (Safe Fall)", {"regeneration": 5, "safe_fall": True}),
        ("Immunity 3 (Aging, Critical Hits)", {"critical_immunity": True}),
        ("Immunity 1 (Aging), Improved Critical", {"critical_immunity": False}),
    ],
)
def test_a_blocks_traits(powers, expected):
    assert holds(sheet(pasted(powers)), expected) == expected


@pytest.mark.parametrize(
    ("powers", "line", "expected"),
    [
        (
            "Gas: Ranged Cumulative Affliction 8 (Resisted by Will; Dazed, Stunned, Incapacitated)",
            "Gas +6 Ranged, Affliction 8",
            {"rank": 8, "conditions": USUAL, "resisted_by": "will", "cumulative": True},
        ),
        (
            "",
            "Gas +6 (Affliction 7; Fort; Dazed, Stunned and Incapacitated)",
            {"rank": 7, "conditions": USUAL, "resisted_by": "fortitude", "cumulative": False},
        ),
        (
            "Net: Affliction 6 (Resisted by Dodge, Overcome by Will; Hindered and Vulnerable,\n"
            "Defenseless and Immobilized), Extra Condition",
            "Net +6 (Ranged, Affliction 6)",
            {"conditions": SNARED, "resisted_by": "dodge", "overcome_by": "will"},
        ),
        (
            '"Net" Affliction 6 (Dodge; Hindered, Vulnerable/Defenseless, Immobile) (12)',
            "Net +6 (+6 Ranged Affliction, DC 16)",
            {"rank": 6, "conditions": SNARED, "resisted_by": "dodge"},
        ),
        ('"Net" Snare 5 (15)', "Net +6 (+5 Affliction, DC 15)", {"rank": 5, "conditions": SNARED}),
        (
            "Hex: Affliction 9 (1st degree: Dazed, 2nd degree: Stunned, 3rd degree: Incapacitated)",
            "Hex: Affliction 9, +6 (DC Will 19)",
            {"rank": 9, "conditions": USUAL, "resisted_by": "will"},
        ),
        (
            "Stare: Affliction 4 (Entranced, Compelled)",
            "Stare +6 Close, Affliction 4, Will",
            {"conditions": [["entranced"], ["compelled"]], "resisted_by": "will"},
        ),
    ],
)
def test_an_affliction_alone(powers, line, expected):
    (attack,) = sheet(pasted(powers, line))["attacks"]
    assert (attack["deals_damage"], attack["bonus"]) == (False, 6)
    assert holds(attack["affliction"], expected) == expected


@pytest.mark.parametrize(
    ("powers", "line", "expected"),
    [
        (
            "Bite: Strength-based Damage 2, Linked Affliction 5 (Resisted by Fortitude; Dazed, "
            "Stunned, Incapacitated)",
            "Bite +6 Close, Damage 6",
            {
                "damage": 2,
                "resisted_by": "toughness",
                "affliction": {"rank": 5, "conditions": USUAL, "resisted_by": "fortitude"},
            },
        ),
        (
            "Ray: Ranged Damage 8, AE: Affliction 8 (Will; Dazed, Stunned)",
            "Ray +6 (Ranged, Damage 8)",
            {"affliction": None, "resisted_by": "toughness"},
        ),
        ("", "Ray +6 (Damage 5, Resisted by Will)", {"resisted_by": "will"}),
        ("", "Ray +6 (Damage 5 and Weaken 5, Resisted by Will)", {"resisted_by": "toughness"}),
        ("Uzi: Ranged Multiattack Damage 4", "Uzi +6 (Damage 4)", {"multiattack": True}),
        (
            "",
            "Boom (Burst Area Damage 8, DC 18 Dodge for half)",
            {"area": {"shape": "burst", "size_ft": 30}, "resisted_by": "toughness"},
        ),
        (
            "Boom: Damage 8 (Extras: Area- 120ft. Cone +2)",
            "Boom +8 Area (+8 Damage, DC 23)",
            {"area": {"shape": "cone", "size_ft": 120}, "bonus": None},
        ),
        ("Boom: Line Area 2 Damage 8", "Boom (Damage 8)", {"area": {"size_ft": 60}, "damage": 8}),
        ("", "Fog (Cloud Area Damage 3)", {"area": {"shape": "burst", "size_ft": 15}}),
    ],
)
def test_damage_with_more_to_it(powers, line, expected):
    attack = sheet(pasted(powers, line))["attacks"][0]
    assert len(sheet(pasted(powers, line))["attacks"]) == 1 + ("AE:" in powers)
    assert holds(attack, expected) == expected


def test_an_affliction_with_no_conditions_is_left_out_and_named():
    found = pasted(offense="Gas +6 (Affliction 6), Unarmed +5 (Damage 4)")
    assert [each["name"] for each in sheet(found)["attacks"]] == ["Unarmed"]
    assert found.notes == (
        "Bruiser: left out the Affliction of Gas: the sheet names no conditions.",
    )


@pytest.mark.parametrize(
    ("powers", "expected"),
    [
        ("Mist: Insubstantial 2. Shield: Deflect 8", ["Insubstantial 2", "Deflect 8"]),
        ("Immunity 15 (Life Support, Fire Damage)", ["Immunity 15 (Life Support, Fire Damage)"]),
        ("Immunity 7 (Knockback, Critical Hits)", []),
        ("Damage 4, Affects Insubstantial 2. Senses 4 (Penetrates Concealment)", []),
        ("Speed 4\nAE: Insubstantial 1", ["If switched on: Insubstantial 1"]),
        ("Flames: Reaction Damage 5", ["Reaction Damage 5"]),
    ],
)
def test_reminders(powers, expected):
    assert reminders(pasted(powers)) == expected


def test_an_immune_defense_is_a_reminder():
    assert reminders(pasted(defenses="Fort Immune, Will 2")) == ["Has no Fortitude rank"]


def test_a_whole_block():
    found = read_stat_blocks((FIXTURES / "text_book_afflictions.txt").read_text("utf-8"))
    expected = [
        {"damage": 2, "resisted_by": "toughness", "affliction": {"rank": 6, "conditions": USUAL}},
        {"deals_damage": False, "affliction": {"conditions": SNARED, "cumulative": True}},
        {"damage": 7, "resisted_by": "fortitude", "area": {"shape": "cone"}, "affliction": None},
        {"damage": 5, "multiattack": True, "area": None},
    ]
    assert list(map(holds, sheet(found)["attacks"], expected)) == expected
    assert reminders(found) == ["Insubstantial 2", "Immunity 4 (Critical Hits, Disease, Poison)"]
    assert not found.notes


def test_hero_lab():
    found = read_herolab_xml((FIXTURES / "herolab.xml").read_bytes())
    expected = {"dexterity": 1, "fortitude": 11, "will": 5, "athletics": 12, "evasion": 2}
    assert holds(sheet(found), expected) == expected
    assert reminders(found) == ["Immunity 2 (Suffocation)"]
    affliction = {"rank": 9, "conditions": SNARED, "resisted_by": "dodge", "overcome_by": "will"}
    expected = {"bonus": None, "area": {"shape": "line", "size_ft": 60}, "affliction": affliction}
    assert holds(sheet(found)["attacks"][0], expected) == expected


@pytest.fixture
def actor():
    return json.loads((FIXTURES / "foundry_actor.json").read_bytes())


def test_foundry_traits(actor):
    actor["system"]["competence"]["athletisme"] = {"rang": 3}
    actor["items"] += [
        {"name": "Evasion", "type": "talent", "system": {"rang": 2}},
        {"name": "Insustancial", "type": "pouvoir", "system": {"cout": {"rang": 3}}},
        {
            "name": "Immunity",
            "type": "pouvoir",
            "system": {"cout": {"rang": 5}, "effetsprincipaux": "Fire Damage"},
        },
    ]
    found = read_actor(actor)
    expected = {"dexterity": 2, "fortitude": 5, "will": 7, "athletics": 7, "evasion": 2, "speed": 5}
    assert holds(sheet(found), expected) == expected
    assert reminders(found) == ["Insubstantial 3", "Immunity 5 (Fire Damage)"]


@pytest.mark.parametrize(("is_damage", "rank"), [(False, 6), (True, 4)])
def test_a_foundry_row_with_conditions(actor, is_damage, rank):
    degrees = [{"status": ["slow", "vulnerability"]}, {"status": ["defenseless", "stuck"]}, {}]
    actor["system"]["attaque"]["2"] |= {
        "isDmg": is_damage,
        "repeat": {"affliction": degrees},
        "save": {"affliction": {"type": "esquive", "effet": "4"}},
    }
    expected = {
        "deals_damage": is_damage,
        "resisted_by": "toughness",
        "affliction": {"rank": rank, "conditions": SNARED, "resisted_by": "dodge"},
    }
    assert holds(sheet(read_actor(actor))["attacks"][2], expected) == expected
