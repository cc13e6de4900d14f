"""What a sheet says is read, or kept as text, or asked about."""

import json
from pathlib import Path

import msgspec
import pytest

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._importers.recognise import read_any

FIXTURES = Path(__file__).parent / "fixtures"
ABILITIES = "STR 6, STA 4, AGL 2, DEX 3, FGT 5, INT 0, AWE 1, PRE 2"
DEFENSES = "Dodge 5, Parry 6, Fort 7, Tou 8, Will 3"
PUNCH = "Unarmed +5 (Close, Damage 6)"


def block(traits="", offense=PUNCH, defenses=DEFENSES, title="Slag Hen PL 8"):
    return f"{title}\n{ABILITIES}\n{traits}\nOffense: {offense}\nDefense: {defenses}\n"


def read(text):
    return read_any(text.encode())


def sheet(found):
    return msgspec.json.decode(msgspec.json.encode(found.characters[0]))


def holds(values, expected):
    if not isinstance(expected, dict):
        return values
    return {name: holds(values[name], part) for name, part in expected.items()}


def asked(found):
    return {each.field: each for each in found.accounts[0].questions}


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ("Powers: Hop: Leaping 8; Mend: Healing 2", {"leaping": 8}),
        ("Advantages: Takedown 2, Luck", {"takedown": 2, "other_traits": ["Luck"]}),
        (
            "Advantages\nTakedown\nDiehard\nLuck 2",
            {"takedown": 1, "other_traits": ["Diehard", "Luck 2"]},
        ),
        (
            "Advantages: Power Attack, All-Out Attack, Accurate Attack, Defensive Attack",
            {
                "other_traits": [],
                "combat_options": [
                    "accurate_attack",
                    "all_out_attack",
                    "defensive_attack",
                    "power_attack",
                ],
            },
        ),
        ("Wings: Flight 4 (30 MPH) \N{BULLET} 8 points", {"speed": 4, "other_traits": []}),
        ("Flight 4, Limited to Dusk", {"speed": 4, "other_traits": ["Flight 4, Limited to Dusk"]}),
        ("Skills: Basketry 4 (+6), Stealth 3 (+5)", {"other_traits": ["Basketry 4 (+6)"]}),
        (
            "Skills\n- Acrobatics (Agility) 5\n- Athletics: 2 ranks",
            {"acrobatics": 7, "athletics": 8},
        ),
        ("Athletics (4 ranks), Acrobatics rank 1", {"athletics": 10, "acrobatics": 3}),
        ("Athletics +3, Ranged Combat (Nets) +6", {"athletics": 3, "other_traits": []}),
        ("Hero Points: 2\nMass rank 4", {"hero_points": 2, "mass": 4, "other_traits": []}),
        ("Quills: Damage 3 (barbs), Reaction", {"reminders": [{"text": "Reaction Damage 3"}]}),
    ],
)
def test_traits_are_read_or_kept(traits, expected):
    values = sheet(read(block(traits)))
    values["reminders"] = [{"text": each["text"]} for each in values["reminders"]]
    assert holds(values, expected) == expected
    assert len(values["attacks"]) == 1


def test_skills_are_totals_and_three_fall_back_on_their_abilities():
    found = read(block("Skills: Deception 4, Close Combat: Claws 2 (+7), Expertise (Law) +3"))
    assert found.characters[0].skills == {
        "deception": 6,
        "close combat: claws": 7,
        "expertise: law": 3,
        "insight": 1,
        "intimidation": 2,
    }
    assert "Deception +6" in found.notes[0]


@pytest.mark.parametrize(
    ("power", "kind"),
    [
        ("Sap: Ranged Weaken Stamina 5", "an attack"),
        ("Gloom Spear 7 (DC 22)", "an attack"),
        ("Sponge: Absorption 4", "a defense"),
        ("Mole: Burrowing 5", "a way to move"),
        ("Mend: Healing 5", None),
    ],
)
def test_a_power_that_a_fight_might_turn_on_is_named(power, kind):
    found = read(block(power))
    assert found.characters[0].other_traits == (power,)
    said = f'Slag Hen: kept only as text, though it looks like {kind}: "{power}".'
    assert found.notes == ((said,) if kind else ())


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        (
            "Clap: Cone Area Damage 7, Selective",
            {
                "name": "Clap",
                "bonus": None,
                "damage": 7,
                "selective": True,
                "area": {"shape": "cone"},
            },
        ),
        (
            "- Cinder (Fire): Damage 9, Standard, Ranged\n"
            "Ranged Attack 2, Ranged Combat: Cinder 3 (+6)",
            {"name": "Cinder", "bonus": 8, "damage": 9, "ranged": True, "strength_based": False},
        ),
        (
            "Equipment: Maul (Strength-based Damage 3, Accurate), rope",
            {"name": "Maul", "bonus": 7, "damage": 3, "strength_based": True},
        ),
        (
            "Quake: Burst Area Damage 7, Limited: she and all of them must be on the same ground",
            {"name": "Quake", "damage": 7, "area": {"shape": "burst"}},
        ),
        (
            "## Powers\n### Hail (18 PP)\n- Effect: Damage\n- Rank: 9\n- Range: Ranged\n"
            "- Extras: Multiattack\n### Hop (3 PP)\nLeaping 3",
            {"name": "Hail", "damage": 9, "ranged": True, "multiattack": True},
        ),
        ("**Hail (10 PP)**\nRanged Damage 5", {"name": "Hail", "damage": 5}),
        ("1. **Hail** [10 pp] - Ranged Damage 5", {"name": "Hail", "damage": 5}),
        ("Glue: Snare 6", {"bonus": 3, "affliction": {"rank": 6, "overcome_by": "strength"}}),
        (
            "Rot: Progressive Affliction 5 (Fortitude; Fatigued, Exhausted)",
            {"bonus": 5, "affliction": {"progressive": True, "overcome_by": None}},
        ),
    ],
)
def test_an_attack_power_that_offense_leaves_out(traits, expected):
    _, attack = sheet(read(block(traits)))["attacks"]
    assert holds(attack, expected) == expected


@pytest.mark.parametrize(
    "power", ["**Arc** (16 PP): Damage 8", "Arc [16 pts]: Damage 8", "Damage 8"]
)
def test_a_power_and_its_line_are_one_attack(power):
    found = read(block(power, "Arc (16 PP) +7 (Close, Damage 8)"))
    (attack,) = found.characters[0].attacks
    assert (attack.bonus, attack.damage, attack.strength_based) == (7, 8, False)
    assert found.accounts[0].totals == ("Damage 8, DC 23",)


@pytest.mark.parametrize(
    "defenses",
    [
        "dodge 5, parry 6, will 3, fort 7, 8 toughness",
        "5 Dodge, 6 Parry, 7 Fortitude, 8 Toughness, 3 Will",
        "+5 Dodge +6 Parry +7 Fort +8 Toughness +3 Will",
        "8 Toughness, Dodge 5, 6 Parry; Fort 7, Will 3",
        "\n- 5 Dodge\n- 6 Parry\n- 7 Fort\n- 8 Toughness\n- 3 Will",
    ],
)
def test_a_number_may_stand_before_its_label(defenses):
    assert read(block(defenses=defenses)).characters == read(block()).characters
    unheaded = f"Slag Hen PL 8\n{ABILITIES}\n{defenses}\nOffense: {PUNCH}"
    assert read(unheaded).characters == read(block()).characters


def test_the_official_sheet_in_two_columns():
    text = (
        "Slag Hen\nDefense\nStrength 6 Agility 2 Fighting 5 Awareness 1\nDodge (AGL) 5\n"
        "Stamina 4 Dexterity 3 Intellect 0 Presence 2\nParry (FGT) 6\nOffense\n"
        "Initiative 2 Fortitude (STA) 7\nUnarmed +5 Close, Damage 6\n"
        "Long Barrelled Rivet Thrower +3 Ranged, Damage 4, Multiattack, Crit. 19-20\n"
        "Toughness (STA) 8\nWill (AWE) 3"
    )
    expected = {"name": "Slag Hen", "dodge": 5, "parry": 6, "fortitude": 7, "toughness": 8}
    values = sheet(read(text))
    assert holds(values, expected) == expected
    assert [each["damage"] for each in values["attacks"]] == [0, 4]


@pytest.mark.parametrize(
    "title",
    [
        "# Slag Hen\nThe Terror of the Tips\nPL 8",
        "Slag Hen\na villain for the autumn game\nPL 8",
        "Campaign Notes\nName: Slag Hen\nA foundry bird\nPL 8",
        "Hero: Slag Hen Player: Al\nGender: F Age: 3 Eyes: red\nPower Level: 8",
        "Character Sheet\nPL 8\nName: Slag Hen",
        "# Slag Hen\n*She never sleeps*\n## Abilities",
    ],
)
def test_a_subtitle_is_not_the_name(title):
    assert read(block(title=title)).characters[0].name == "Slag Hen"


def test_two_lines_that_could_each_be_the_name_are_pointed_out():
    assert 'may be "Slag Hen"' in read(block(title="Slag Hen\nFoundry Terror\nPL 8")).notes[0]


@pytest.mark.parametrize(
    "foot",
    [
        "PL8\nSLAG HEN\n47\nSLAG HEN",
        "SLAG HEN\nSLAG HEN PL8",
        "47\nSLAG HEN\nSLAG HEN\nPL8",
        "PL8\nSLAG HEN SLAG HEN\n47",
    ],
)
def test_a_name_printed_twice_at_the_foot(foot):
    assert read(block(title="") + foot).characters[0].name == "SLAG HEN"


def test_the_second_edition_is_named():
    text = "Hen PL 8\nStr 18, Dex 12, Con 20, Int 10, Wis 12, Cha 8\nTough +8, Fort +7, Ref +3"
    with pytest.raises(KnockbackError, match="second edition"):
        read(text)


@pytest.mark.parametrize(
    ("text", "field", "line"),
    [
        (block(defenses="Dodge 5, Parry 6"), "toughness", "Dodge 5"),
        (block(defenses="Tou 8, Dodge 5"), "parry", "Tou 8"),
        (block(defenses="DODGE PARRY TOUGHNESS\n568"), "dodge", "DODGE"),
        (block(defenses="Dodge 5, Parry 6, Tou 86"), "toughness", "86"),
        (block(defenses="Dodge 5, Parry 6, Tou 1"), "toughness", "Tou 1"),
        (block("Defensive Roll 19"), "defensive_roll", "Roll 19"),
        (block("Impervious 12"), "impervious", "Impervious"),
        (block("Weight: 300"), "mass", "300"),
        (block("Evasion\n2"), "page", "2"),
        (block(offense="Ray +5 (Ranged, Damage 8, DC 28)"), "attacks[0].damage", "Ray"),
    ],
)
def test_a_question_points_to_its_line(text, field, line):
    found = read(text)
    assert line in found.accounts[0].source[asked(found)[field].line].text
    assert found.to_dict()["notes"][0] == found.questions[0]


def test_one_table_may_follow_another():
    tables = "| Power | Effect |\n|-|-|\n| Ray | Ranged Damage 8 |\n\n"
    tables += "| Attack | Bonus | Effect |\n|-|-|-|\n| Ray | +7 | Damage 8 |"
    (ray,) = read(f"Slag Hen PL 8\n{ABILITIES}\n{tables}\n{DEFENSES}").characters[0].attacks
    assert (ray.bonus, ray.damage, ray.ranged) == (7, 8, True)


def test_a_block_with_no_defenses_asks_for_all_three():
    assert [*asked(read(f"Slag Hen PL 8\n{ABILITIES}"))] == ["dodge", "parry", "toughness"]


def test_the_source_marks_what_was_not_read():
    found = read(block("Advantages: Evasion, Luck 2, Instant Up") + "Complications: Owes a crow.")
    marked = {line.text: line.unread for line in found.accounts[0].source if line.unread}
    assert marked == {
        "Advantages: Evasion, Luck 2, Instant Up": ("Luck 2",),
        "Complications: Owes a crow.": ("Owes a crow",),
    }


def hero_lab(powers, attacks):
    text = (FIXTURES / "herolab.xml").read_text("utf-8")
    text = text.replace("<powers>", f"<powers>{powers}", 1)
    return read(text.replace("<attacks>", f"<attacks>{attacks}", 1))


@pytest.mark.parametrize(("holder", "mark"), [("Linked Effects", ""), ("Stun Bolt", "Linked; ")])
def test_hero_labs_linked_effects_are_one_attack(holder, mark):
    found = hero_lab(
        f'''<power name="{holder}" active="yes"><otherpowers>
        <power name="Damage: Damage 7" summary="{mark}DC 22" active="yes"/>
        <power name="Affliction: Progressive Affliction 5" active="yes"
          summary="{mark}1st degree: Dazed, 2nd degree: Stunned, Resisted by: Will, DC 15"/>
        </otherpowers></power><power name="Hop: Leaping 6" summary="Advantages: Takedown"
        active="yes"/>''',
        """<attack name="Affliction: Progressive Affliction 5" attack="+7" dc="15"/>
        <attack name="Damage: Damage 7" attack="+7" dc="22"/>""",
    )
    rider = {"rank": 5, "resisted_by": "will", "progressive": True}
    expected = {"name": holder, "damage": 7, "resisted_by": "toughness", "affliction": rider}
    values = sheet(found)
    assert holds(values["attacks"][0], expected) == expected
    assert (len(values["attacks"]), values["leaping"], values["takedown"]) == (7, 6, 1)


def test_linked_effects_in_hero_labs_text():
    powers = (
        "Powers\nStun Bolt\n. . Damage: Damage 7 (Linked; DC 22)\n"
        ". . Affliction: Affliction 5 (Linked; 1st degree: Dazed, Resisted by: Will, DC 15)"
    )
    offense = "\nAffliction: Affliction 5, +5 (DC Will 15)\nDamage: Damage 7, +5 (DC 22)"
    found = read(block(powers, offense))
    assert found.accounts[0].totals == ("Damage 7, DC 22; Affliction 5, DC 15",)


def foundry(*powers, **system):
    actor = json.loads((FIXTURES / "foundry_actor.json").read_bytes())
    actor["system"] |= {"attaque": {}, **system}
    actor["system"]["caracteristique"]["presence"] = {"base": 1}
    actor["items"] = [
        {"name": name, "type": kind, "system": {"rang": rank, "cout": {"rang": rank}, **more}}
        for name, kind, rank, more in powers
    ]
    return read_actor(actor)


def test_a_foundry_actors_traits():
    ray = {"effetsprincipaux": "Damage 9", "extras": [{"name": "Penetrating"}]}
    wave = {"effetsprincipaux": "Damage", "extras": [{"name": "Burst Area"}, {"name": "Selective"}]}
    values = sheet(
        foundry(
            (
                "Ray",
                "pouvoir",
                9,
                ray | {"notes": "<p>DC 24; Penetrating 5</p>", "portee": "distance"},
            ),
            ("Wave", "pouvoir", 6, wave),
            ("Snare", "pouvoir", 4, {}),
            ("Saut", "pouvoir", 7, {}),
            ("Takedown", "talent", 2, {}),
            ("Power Attack", "talent", 1, {}),
            ("Luck", "talent", 3, {}),
            heroisme=2,
            competence={"duperie": {"rang": 4}},
        )
    )
    expected = {"leaping": 7, "takedown": 2, "hero_points": 2, "combat_options": ["power_attack"]}
    assert holds(values, expected) == expected
    assert (values["other_traits"], values["skills"]["deception"]) == (["Luck 3"], 5)
    _, ray, wave, snare = values["attacks"]
    assert (ray["penetrating"], ray["ranged"], wave["selective"]) == (5, True, True)
    assert snare["affliction"]["overcome_by"] == "strength"


def test_foundry_is_asked_for_a_toughness_that_lacks_its_protection():
    armour = ("Protection", "pouvoir", 12, {"extras": [{"name": "Impervious"}]})
    assert [*asked(foundry(armour))] == ["toughness"]
