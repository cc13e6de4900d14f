"""Victorious stat blocks, in the sentence form of its sister games."""

import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.victorious.importers.attributes import modifier_of
from knockback._games.victorious.importers.damage import as_notation
from knockback._games.victorious.request import Attack, Character
from knockback._importers.recognise import read_any

GANG = (Path(__file__).parent / "files" / "siege.txt").read_text("utf-8")


def read(text):
    return read_any(text.encode())


def only(text):
    (character,) = read(text).characters
    return character


def test_a_leader_and_a_group():
    leader, *thugs = read(GANG).characters
    assert leader == Character(
        name="Dr. Ada Vane",
        level=7,
        hp=31,
        ac=13,
        con_mod=-1,
        dex_mod=2,
        dex_prime=True,
        other_traits=(
            "She is a 7th level human inventor whose vital stats are HP 31, AC 13, BtH +2.",
        ),
        attacks=(
            Attack(name="Sword cane", bonus=2, damage="1d6+1"),
            Attack(name="Galvanic pistol", bonus=5, damage="2d6"),
        ),
    )
    assert [(thug.name, thug.hp) for thug in thugs] == [
        ("Dock thugs 1", 9),
        ("Dock thugs 2", 7),
        ("Dock thugs 3", 12),
    ]
    assert {(thug.level, thug.ac, thug.con_prime, thug.attacks) for thug in thugs} == {
        (2, 12, True, (Attack(name="Cudgels", bonus=2, damage="1d6"),))
    }


def wrapped(width):
    return "\n\n".join(textwrap.fill(block, width) for block in GANG.split("\n\n"))


VARIANTS = {
    **{f"wrapped at {width}": wrapped(width) for width in range(30, 90, 7)},
    "one paragraph": GANG.replace("\n\n", " "),
    "Markdown": GANG.replace("Dr. Ada Vane", "**Dr. Ada Vane**").replace("(She", "_(She"),
    "a title": f"THE VILLAINS\n{GANG}",
    "a numbered list": "1. " + GANG.replace("\n\n", "\n2. "),
    "a page number": GANG.replace("HP 31, AC ", "HP 31,\n42\nAC "),
    "a page number after a label": GANG.replace("HP 31", "HP\n42\n31"),
    "a split word": GANG.replace("attributes", "attri-\nbutes"),
    "words for labels": GANG.replace("HP", "hit points").replace("AC", "armour class"),
    "colons": GANG.replace("HP", "HP:").replace("AC", "AC:"),
    "a bracket left open": GANG.replace("2d6).)", "2d6)."),
    "the count in brackets": GANG.replace("x3", "(3)"),
    "the count first": GANG.replace("Dock thugs x3", "In the cellar lurk 3 Dock thugs"),
    "a times sign": GANG.replace("x3", "\N{MULTIPLICATION SIGN} 3"),
    "the attack after the bracket": GANG.replace(" They att", ") They att").removesuffix(")\n"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_one_does(variant):
    changed, plain = (
        [replace(each, other_traits=()) for each in read(text).characters]
        for text in (VARIANTS[variant], GANG)
    )
    assert changed == plain


@pytest.mark.parametrize(
    ("words", "primes"),
    [
        ("His primary attributes are strength and constitution.", (True, False)),
        ("PA physical, carries a lamp", (True, True)),
        ("Primes: Int, Dex, Cha Con 14", (False, True)),
        ("Saves M", (False, False)),
        ("Con 14*, Dex 9", (True, False)),
    ],
)
def test_primes(words, primes):
    character = only(f"Pike (HP 8, AC 11. {words})")
    assert (character.con_prime, character.dex_prime) == primes


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Tull, 5th level soldier (HP 38, AC 15)", ("Tull", 5, 38, 15)),
        ("Wolf (HD 2d8, AC 13, HP 9)", ("Wolf", 2, 9, 13)),
        ("Golem (4 HD; 22 hp; AC 18)", ("Golem", 4, 22, 18)),
        ("Agent 47: Level 3, HP 1,200, AC 20", ("Agent 47", 3, 1200, 20)),
        (
            "Pike\nHe is third-level, with 21 hit points and an armor class of 14.",
            ("Pike", 3, 21, 14),
        ),
        ("Moth (Her vital stats are HP 4, and she knows 2nd level spells.)", ("Moth", 1, 4, 10)),
    ],
)
def test_other_wordings(text, values):
    character = only(text)
    assert (character.name, character.level, character.hp, character.ac) == values


def test_only_dice_that_are_damage_make_an_attack():
    text = (
        "Wolf (HD 2d8, HP 9, AC 13. It attacks with 2 claws for 1-4 points of damage and a bite "
        "for 1d8, which stuns for 1d4 rounds. It guards a purse (3d6 gp).)"
    )
    assert only(text).attacks == (
        Attack(name="Claws", bonus=2, damage="1d4"),
        Attack(name="Bite", bonus=2, damage="1d8"),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GANG, "Acrobatics, damage reduction"),
        ("Pike (HP 8, AC 11)", "no level is given"),
        ("Pike (HP 8, AC 11)", "no primes"),
        ("Pike (HD 2d8, AC 11)", "not tracked"),
        ("Pike (HP 8, AC 11, or AC 13 with a shield)", "several armor classes"),
        ("Pike (HP 8, AC 11. His horse has HP 20.)", "two characters"),
        ("Pike (HP 8, AC 11. He can swim.)", 'a way to move: "He can swim."'),
        ("Rats x3 (HP 1, 2, AC 11)", "2 hit point totals"),
        ("(HP 8, AC 11)", "check the name"),
        ("Pike (HP 8, AC 11)\nRats x500 (HP 1, AC 10)", "Skipped a character. Rats: a group has"),
    ],
)
def test_what_is_not_given_is_noted(text, words):
    assert words in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Goblin\nArmor Class 15\nHit Points 7 (2d6)\nChallenge 1/4", "neither a stat block"),
        ("Pike (HP 8, AC 1100)", "-100 to 100"),
        ("Pike (HP 8, AC 11)\n" * 2001, "2,000 stat blocks"),
    ],
    ids=["another game", "out of range", "too many"],
)
def test_a_refusal_says_why(text, words):
    with pytest.raises(KnockbackError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("words", "move_ft", "can_fly"),
    [
        ("Move: 45 ft.", 45, False),
        ("MV 20", 20, False),
        ("It moves at 40 feet per round.", 40, False),
        ("Move: 20 ft., 70 ft. (fly)", 70, True),
        ("It flies 60' a round.", 60, True),
        ("It has the power of flight.", 30, True),
        ("It cannot fly, and favours a flying kick.", 30, False),
    ],
)
def test_movement(words, move_ft, can_fly):
    character = only(f"Gnat (HD 2d8, HP 9, AC 13. {words})")
    assert (character.move_ft, character.can_fly) == (move_ft, can_fly)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("It can spit a hot rivet twice per day for 2d4 damage.", "Hot rivet"),
        ("It swings its tail at a range of 10 feet for 1d8 damage.", "Tail"),
        ("Three times a day it can breathe a sooty flame up to 20 feet for 3d6.", "Sooty flame"),
        ("If it hits twice it rends for an additional 1d6 damage.", "Rends"),
        ("Once per round it attacks with a horn for 1d6.", "Horn"),
        ("It attacks with a horn when cornered, doing 1d6 damage.", "Horn"),
    ],
)
def test_an_attack_is_named_for_its_weapon_and_has_the_level_for_a_bonus(words, name):
    (attack,) = only(f"Gnat (HD 4d8, HP 9, AC 13. {words})").attacks
    assert (attack.name, attack.bonus) == (name, 4)


def test_what_is_not_read_is_kept_and_a_missing_armor_class_is_asked():
    found = read("Gnat (Its vital stats are HD 2d8, HP 9. It is immune to cold.)")
    assert found.characters[0].other_traits == ("It is immune to cold.",)
    assert "looks like a defense" in " ".join(found.notes)
    assert found.questions == ["Gnat: Armor class could not be read. What is it?"]


def test_a_score_gives_its_modifier():
    modifiers = {1: -4, 3: -3, 5: -2, 8: -1, 9: 0, 12: 0, 13: 1, 17: 2, 18: 3, 19: 3, 20: 4}
    assert {score: modifier_of(score) for score in modifiers} == modifiers


def test_a_range_of_damage_is_dice():
    dice = {
        "1-6": "1d6",
        "2-12": "2d6",
        "2-7": "1d6+1",
        "3-13": "2d6+1",
        "1d8 - 1": "1d8-1",
        "4": 4,
    }
    assert {text: as_notation(text) for text in dice} == dice
