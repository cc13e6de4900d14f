import json
from pathlib import Path

import pytest

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.request import Attack, Character

ENERGY = {"strength_based": False, "ranged": True}


@pytest.fixture
def actor():
    return json.loads((Path(__file__).parent / "fixtures" / "foundry_actor.json").read_bytes())


def read(actor):
    found = read_actor(actor)
    return found.characters[0], "\n".join(found.notes)


def power(name, rank, **system):
    return {"name": name, "type": "pouvoir", "system": {"cout": {"rang": rank}, **system}}


def test_totals_are_summed_afresh_and_links_followed(actor):
    character, notes = read(actor)
    assert character == Character(
        name="Martinet",
        strength=4,
        agility=5,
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
        attacks=(
            Attack(name="Serres", bonus=10, damage=2, improved_critical=1),
            Attack(name="Rafale", bonus=9, damage=8, causes_knockback=True, **ENERGY),
            Attack(name="Fronde", bonus=4, damage=3, **ENERGY),
        ),
    )
    assert "skipped Cri" in notes
    assert "Rafale is resisted by Fortitude" in notes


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


def test_without_attacks_there_is_unarmed(actor):
    actor["system"]["attaque"] = {}
    actor["items"] = [power("Ranged Damage", 8)]
    character, notes = read(actor)
    assert character.attacks == (Attack(name="Unarmed", bonus=9),)
    assert "skipped Ranged Damage" in notes


def test_an_attack_from_before_version_two(actor):
    links = {"skill": "far1", "pwr": "gust", "save": "robustesse"}
    actor["system"]["attaque"] = {
        "0": {"label": "Old", "type": "combatdistance", "isDmg": True, **links}
    }
    (attack,) = read(actor)[0].attacks
    assert (attack.bonus, attack.damage) == (9, 8)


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
        ({"items": 3}, r"damaged.*items"),
        ({"system": {"caracteristique": {}, "defense": {}}}, "no system.caracteristique.force"),
        ({"system": {"caracteristique": {"force": {"base": "x"}}, "defense": {}}}, 'force is "x"'),
    ],
)
def test_refusals_name_the_cause(actor, changes, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_actor(actor | changes)
