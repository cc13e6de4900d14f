import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.mm3.attack_parts import AreaEffect
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.request import Attack, Character

ENERGY = {"strength_based": False, "ranged": True}


@pytest.fixture
def actor():
    return json.loads((Path(__file__).parent / "fixtures" / "foundry_actor.json").read_bytes())


def read(actor):
    found = read_actor(actor)
    return found.characters[0], "\n".join(found.to_dict()["notes"])


def power(name, rank, **system):
    return {"name": name, "type": "pouvoir", "system": {"cout": {"rang": rank}, **system}}


def named(*names):
    return {str(at): {"name": name} for at, name in enumerate(names)}


def first_attack(actor, row, *items):
    actor["system"]["attaque"] = {"0": {"label": "Zap", "attaque": 6, **row}}
    actor["items"] = [{"_id": "zap", **item} for item in items]
    return read(actor)[0].attacks[0]


def test_totals_are_summed_afresh_and_links_followed(actor):
    character, notes = read(actor)
    assert character == Character(
        name="Martinet",
        strength=4,
        agility=5,
        dexterity=2,
        fortitude=5,
        will=7,
        speed=5,
        dodge=8,
        parry=9,
        toughness=8,
        defensive_roll=2,
        impervious=4,
        acrobatics=11,
        initiative=9,
        mass=3,
        can_fly=True,
        wall_crawling=2,
        skills={"insight": 3, "ranged combat: rafale": 9, "close combat: mains nues": 9},
        other_traits=(
            *("Cri +0", "Serres 2"),
            *("Rafale (Causes Knockback) 8", "Protection 4 (Impervious)"),
        ),
        attacks=(
            Attack(name="Serres", bonus=10, damage=2, improved_critical=1),
            Attack(
                name="Rafale",
                bonus=9,
                damage=8,
                causes_knockback=True,
                resisted_by="fortitude",
                **ENERGY,
            ),
            Attack(name="Fronde", bonus=4, damage=3, **ENERGY),
            Attack(name="Unarmed", bonus=9),
        ),
    )
    assert "left out the Affliction of Cri" in notes


def test_an_override_replaces_the_total(actor):
    change = {"key": "system.caracteristique.force.surchargeranks.wings", "value": "2"}
    actor["items"][0]["effects"] = [{"changes": [change]}]
    assert read(actor)[0].strength == 10


def test_an_absent_ability_counts_minus_five_but_adds_nothing(actor):
    actor["system"]["caracteristique"]["agilite"]["absente"] = True
    character, notes = read(actor)
    assert (character.agility, character.dodge) == (-5, 3)
    assert "has no Agility rank" in notes


def test_a_power_adds_nothing_by_its_name(actor):
    actor["items"] = [power("Protection", 6)]
    character, notes = read(actor)
    assert character.toughness == 2
    assert "adds nothing to the totals for Protection" in notes


def test_without_rows_there_are_unarmed_and_the_attack_powers(actor):
    actor["system"]["attaque"] = {}
    actor["items"] = [power("Ranged Damage", 8)]
    character, notes = read(actor)
    assert character.attacks == (
        Attack(name="Unarmed", bonus=9),
        Attack(name="Ranged Damage 8", bonus=2, damage=8, **ENERGY),
    )
    assert "no attack bonus listed, and is given +2" in notes


def test_an_attack_from_before_version_two(actor):
    links = {"skill": "far1", "pwr": "gust", "save": "robustesse"}
    actor["system"]["attaque"] = {
        "0": {"label": "Old", "type": "combatdistance", "isDmg": True, **links}
    }
    attack = read(actor)[0].attacks[0]
    assert (attack.bonus, attack.damage) == (9, 8)


def test_rows_follow_their_numbers_and_a_power_is_known_in_any_case(actor):
    expected, _ = read(actor)
    actor["system"]["attaque"] = dict(reversed(actor["system"]["attaque"].items()))
    for item in actor["items"]:
        item["type"] = item["type"].upper()
    assert read(actor)[0] == expected


def test_injuries_are_bruises(actor):
    actor["system"]["blessure"] = 2
    character, _ = read(actor)
    assert (character.toughness, character.bruises) == (8, 2)


@pytest.mark.parametrize(
    ("item", "field", "value"),
    [
        (power("Flight - Wings", 4), "can_fly", True),
        (power("Vol de vie", 4), "can_fly", False),
        (power("Croissance", 4), "mass", 6),
        (power("Growth", 4, activate=False), "mass", 2),
        (power("Wall-Crawling", 2), "wall_crawling", 2),
        (power("Movement", 2, effetsprincipaux="Swinging, Wall-crawling"), "wall_crawling", 1),
        (power("Immunité", 5, effetsprincipaux="Recul"), "knockback_immunity", True),
        (power("Impervious Toughness", 7), "impervious", 7),
        (power("Vector Flight", 9, effetsprincipaux="Speed"), "can_fly", False),
        (power("Shield", 4, effetsprincipaux="Protection, Limited to Flight"), "can_fly", False),
        (power("Grip", 3, notes="<p>Safe Fall, Wall-crawling 2: fast</p>"), "wall_crawling", 2),
        (power("Leap", 3, notes="<p>You move as if you had Flight 2.</p>"), "can_fly", False),
        (power("Gyro", 9, extras=named("Huge", "ST 9", "Flight 6")), "can_fly", False),
        (power("Giant", 8, effetsprincipaux="Growth", notes="Huge, Str 8"), "mass", 10),
        (power("Alas", 4, effetsprincipaux="Vuelo"), "can_fly", True),
        (power("Crescita", 4), "mass", 6),
        (power("Proteção", 5, extras=named("Impenetrável")), "impervious", 5),
        (power("Movimiento", 2, notes="Trepar por las paredes 2"), "wall_crawling", 2),
        (power("Immunità", 5, effetsprincipaux="Contraccolpo"), "knockback_immunity", True),
    ],
)
def test_powers_by_name(actor, item, field, value):
    actor["system"]["poids"] = ""
    actor["items"] = [item]
    assert getattr(read(actor)[0], field) == value


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"_stats": {"systemId": "dnd5e"}}, "dnd5e"),
        ({"type": "npc", "system": {}}, "not a character from"),
        ({"type": "vehicule"}, "vehicle"),
        ({"items": [{"name": "x"}] * 1_001}, "1,000 items"),
        ({"system": {"caracteristique": {}, "defense": {}}}, "no system.caracteristique"),
    ],
)
def test_refusals_name_the_cause(actor, changes, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_actor(actor | changes)


LINKED = {"isDmg": True, "links": {"pwr": "zap", "skill": 0, "ability": 0}}
BURST = {"bonus": None, "area": AreaEffect(shape="burst", size_ft=30)}
OWN_RANK = {"bonus": 6, "damage": 10, "strength_based": False}


@pytest.mark.parametrize(
    ("row", "item", "expected"),
    [
        (LINKED, power("Acid", 10, effetsprincipaux="Damage"), OWN_RANK),
        (LINKED, power("Acid", 10), OWN_RANK),
        (LINKED, power("Acid", 10, notes="Penetrating 4"), OWN_RANK | {"penetrating": 4}),
        (LINKED, power("Bomb", 10, extras=named("Area (Burst)")), OWN_RANK | BURST),
        (LINKED, power("Eye", 10, portee="perception"), OWN_RANK | ENERGY | {"bonus": None}),
        (LINKED, power("Club", 2, notes="Strength-based"), {"bonus": 6, "damage": 2}),
        (LINKED, power("Maza", 2, notes="Basado en la Fuerza"), {"bonus": 6, "damage": 2}),
        (
            LINKED,
            power("Ray", 0, special="dynamique", cout={"rang": 14, "rangDyn": 10}),
            OWN_RANK,
        ),
        ({"isDmg": True, "effet": 10}, power("Zap", 10, effetsprincipaux="Damage 10"), OWN_RANK),
        ({"isDmg": False}, power("Zap 10", 10, effetsprincipaux="Blast"), OWN_RANK | ENERGY),
        (
            {"isDmg": True, "effet": 3},
            power("Zap", 3, effetsprincipaux="Strength-based Damage 3"),
            {"bonus": 6, "damage": 3},
        ),
        ({"isDmg": True, "effet": 10, "type": "area"}, {}, OWN_RANK | BURST),
        ({"label": "Unarmed", "isDmg": False}, {}, {"name": "Unarmed", "bonus": 6}),
        ({"isDmg": False}, {}, {"name": "Unarmed", "bonus": 9}),
    ],
)
def test_a_row_and_its_power(actor, row, item, expected):
    assert first_attack(actor, row, item) == Attack(**{"name": "Zap", **expected})


def test_a_vehicle_keeps_the_powers_linked_to_it(actor):
    actor["items"] = [
        {"_id": "van", **power("Van", 1, effetsprincipaux="Vehicle: Huge")},
        power("Flight", 6, link="van"),
    ]
    assert not read(actor)[0].can_fly


def test_version_14_keeps_changes_under_system(actor):
    for item in actor["items"]:
        for effect in item["effects"]:
            effect["system"] = {"changes": effect.pop("changes")}
    assert read(actor)[0].toughness == 8


def test_a_dynamic_slot_counts_at_its_share(actor):
    actor["items"][3]["system"] |= {"special": "dynamique", "cout": {"rang": 10, "rangDyn": 3}}
    character, _ = read(actor)
    assert (character.toughness, character.impervious) == (7, 3)


def test_an_effect_on_the_actor_counts_unless_it_is_an_items_copy(actor):
    changes = [{"key": "system.defense.parade.bonuses", "value": "2"}]
    actor["effects"] = [{"changes": changes}, {"changes": changes, "origin": "Actor.a.Item.b"}]
    assert read(actor)[0].parry == 11


def test_odd_rows_cost_only_themselves(actor):
    expected, _ = read(actor)
    odd_change = {"key": "system.defense.parade.bonuses", "value": "@rank"}
    actor["system"]["attaque"] |= {"7": None, "8": {"label": "Odd", "isDmg": True, "effet": "1d6"}}
    actor["items"] += [
        None,
        {"name": "Rope", "type": "equipement", "system": {"cout": 1}},
        power("Fraction", "2.5", extras=[None, 3], link=0),
        power("Formula", 1) | {"effects": [{"changes": [odd_change]}]},
    ]
    character, notes = read(actor)
    assert replace(character, other_traits=expected.other_traits) == expected
    assert {"Rope", "Fraction", "Formula"} <= set(character.other_traits)
    for note in ("skipped Odd: ", "skipped Fraction: ", '"@rank", not a whole number'):
        assert note in notes


def test_a_score_that_is_no_number_is_named(actor):
    actor["system"]["defense"]["parade"]["base"] = "x"
    assert "Parry could not be read" in read(actor)[1]
