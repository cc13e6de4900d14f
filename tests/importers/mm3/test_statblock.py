import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._games.mm3.attack_parts import Affliction, AreaEffect
from knockback._games.mm3.importers.statblock import looks_like_stat_block, read_stat_blocks
from knockback._games.mm3.request import Attack

FIXTURES = Path(__file__).parent / "fixtures"
TEXTS = {
    path.stem.removeprefix("text_"): path.read_text(encoding="utf-8")
    for path in sorted(FIXTURES.glob("text_*.txt"))
}
ABILITIES = "STR 4, STA 3, AGL 2, DEX 0, FGT 5, INT 0, AWE 1, PRE 0"
DEFENSES = "Dodge 4, Parry 5, Fort 5, Tou 6, Will 2"
ENERGY = {"strength_based": False, "ranged": True}
BURST = {"strength_based": False, "area": AreaEffect(shape="burst", size_ft=30)}


def block(traits="", offense="Unarmed +5 (Damage 4)", abilities=ABILITIES, defenses=DEFENSES):
    return f"Bruiser PL5\n{abilities}\nPowers: {traits}\nOffense: {offense}\nDefense: {defenses}\n"


def read(text):
    (character,) = read_stat_blocks(text).characters
    return character


def values_of(character, expected):
    return {name: getattr(character, name) for name in expected}


def notes_of(text):
    return "\n".join(read_stat_blocks(text).to_dict()["notes"])


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (
            "book_compact",
            {"name": "DOCK ENFORCER", "toughness": 6, "defensive_roll": 1, "acrobatics": 4},
        ),
        (
            "book_table",
            {
                "strength": 13,
                "agility": -1,
                "dodge": -3,
                "impervious": 10,
                "mass": 10,
                "size_ft": 15,
            },
        ),
        ("web_copy", {"name": "Gecko Girl", "dodge": 11, "wall_crawling": 2, "instant_up": True}),
        (
            "forum",
            {
                "mass": 3,
                "impervious": 4,
                "can_fly": True,
                "knockback_immunity": True,
                "initiative": 4,
            },
        ),
        (
            "herolab",
            {"toughness": 12, "impervious": 9, "acrobatics": None, "extreme_knockback": True},
        ),
        (
            "forum_build",
            {"name": "THE WRECKING BELLE", "strength": 10, "toughness": 8, "can_fly": False},
        ),
        ("tabbed", {"initiative": 13, "dodge": 12, "toughness": 4}),
        ("two_values", {"strength": 9, "toughness": 10, "dodge": 8}),
        ("markdown_tables", {"name": "Kiln", "strength": 6, "agility": 2, "toughness": 9}),
        ("pdf_columns", {"name": "JUNKYARD GOLEM", "strength": 6, "agility": 1, "minion": True}),
    ],
)
def test_each_style_is_read(style, expected):
    assert looks_like_stat_block(TEXTS[style])
    assert values_of(read(TEXTS[style]), expected) == expected


def test_a_forum_build_gives_rank_before_damage():
    assert read(TEXTS["forum_build"]).attacks == (
        Attack(name="Unarmed", bonus=10),
        Attack(name="Wrecking Ball", bonus=8, damage=2, improved_critical=2, penetrating=6),
        Attack(name="Tremor", damage=8, **BURST),
        Attack(name="Rivet Gun", bonus=6, damage=4, **ENERGY),
        Attack(
            name="Dust Cloud",
            bonus=6,
            deals_damage=False,
            strength_based=False,
            affliction=Affliction(rank=6, conditions=(("impaired",), ("disabled",))),
        ),
    )


def test_attacks_survive_the_line_breaks_of_a_pdf():
    knockback = {"causes_knockback": True, "extreme_knockback": True}
    assert read(TEXTS["pdf_columns"]).attacks == (
        Attack(name="Rust Claws", bonus=5, damage=2),
        Attack(name="Scrap Cannon", bonus=4, damage=7, **ENERGY, **knockback),
        Attack(
            name="Steam Vent",
            damage=4,
            area=AreaEffect(shape="cone", size_ft=60),
            strength_based=False,
        ),
        Attack(name="Unarmed", bonus=5),
    )


def rewrapped(text):
    return "\n".join(textwrap.fill(line, 45) for line in text.splitlines())


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        str.lower,
        rewrapped,
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace(" ", " \t"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\N{EN DASH}", "\N{MINUS SIGN}"),
        lambda text: "\n".join(f"> **{line}**" for line in text.splitlines()),
        lambda text: f"Villains for Friday\n\n{text}",
    ],
)
def test_ordinary_variants_give_the_same_character(change):
    for text in TEXTS.values():
        changed, plain = (replace(read(each), other_traits=()) for each in (change(text), text))
        assert repr(changed).lower() == repr(plain).lower()


@pytest.mark.parametrize("order", [list, reversed])
def test_blocks_in_one_paste_are_read_as_if_alone(order):
    texts = [TEXTS[style] for style in order(list(TEXTS))]
    assert read_stat_blocks("\n".join(texts)).characters == tuple(map(read, texts))


def test_blocks_that_all_end_with_their_name():
    first = TEXTS["pdf_columns"]
    found = read_stat_blocks(first + first.replace("JUNKYARD", "SHIPYARD"))
    assert [each.name for each in found.characters] == ["JUNKYARD GOLEM", "SHIPYARD GOLEM"]


@pytest.mark.parametrize(
    "title",
    [
        "Dr. Tick (PL 8)",
        "## Dr. Tick - PL8",
        "PL8\nDr. Tick",
        "Name: Dr. Tick\nPower Level: 8",
        "Dr. Tick",
    ],
)
def test_titles(title):
    assert read(block().replace("Bruiser PL5", title)).name == "Dr. Tick"


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ("Impervious Toughness 12", {"impervious": 12, "toughness": 6}),
        ("Enhanced Strength 8, Enhanced Dodge 6", {"strength": 4, "dodge": 4}),
        ("Suit (Traits: Strength +8, Stamina +2, Agility +1)", {"strength": 4}),
        ("Impervious Skin: Protection 5", {"impervious": 0}),
        ("Calm: Impervious Will 5", {"impervious": 0}),
        ("Hide: Protection 5, Impervious", {"impervious": 5}),
        ("Hide: Protection 5 (Impervious [2 extra ranks])", {"impervious": 7}),
        ("Vector Flight: Speed 10", {"can_fly": False}),
        ("Nullify Flight 6", {"can_fly": False}),
        ("Jet: Size Huge; Flight 8; Defense 8; Toughness 9", {"can_fly": False, "toughness": 6}),
        ("Movement 2 (Swinging, Wall-crawling)", {"wall_crawling": 1}),
        ("Movement 2 (Wall-Crawling)", {"wall_crawling": 2}),
        ("Immunity 7 (Cold, Heat, Knockback)", {"knockback_immunity": True}),
        ("Immunity 1 (Cold), Damage 3, Causes Knockback", {"knockback_immunity": False}),
        ("Growth 4\nWeight: 150 lbs", {"mass": 2, "size_ft": 10}),
        ("Speed 2\nAE: Growth 8", {"mass": 2}),
        ("Speed 9\n. . Tall: Growth 8 (Alternate; +8 STR)", {"mass": 2}),
        (
            "Array\n\u2022 Run: Speed 16 \u2022 16 points\n\u2022 Growth 8 \u2022 1 point",
            {"mass": 2},
        ),
        ("Array\n\u2022 Growth 8 \u2022 16 points\n\u2022 Speed 16 \u2022 1 point", {"mass": 10}),
        ("Acrobatics 6 (+10)", {"acrobatics": 10}),
        ("Acrobatics +9", {"acrobatics": 9}),
        ("Acrobatics 6", {"acrobatics": 8}),
        ("Skill Mastery (Acrobatics), Minion 3", {"acrobatics": None, "minion": False}),
        ("Improved Initiative 2", {"initiative": None}),
        ("Haste: Enhanced Initiative 2", {"initiative": None}),
        ("Suit (Traits: Initiative +4)\nInitiative +6", {"initiative": 6}),
        ("Gyro (Huge, ST 9, Flight 6, Toughness 9)", {"can_fly": False}),
    ],
)
def test_traits_and_their_decoys(traits, expected):
    assert values_of(read(block(traits)), expected) == expected


@pytest.mark.parametrize(
    ("traits", "line", "attack"),
    [
        ("", "Club +5 (Close, Damage 6)", Attack(name="Club", bonus=5, damage=2)),
        ("Club (Damage 2)", "Club +5 (Damage 6)", Attack(name="Club", bonus=5, damage=2)),
        (
            "Shock: Damage 6",
            "Shock +5 Close, Damage 6",
            Attack(name="Shock", bonus=5, damage=6, strength_based=False),
        ),
        (
            "Quake: Burst Area Damage 7",
            "Init +2\nQuake Burst Area Damage 7",
            Attack(name="Quake", damage=7, **BURST),
        ),
        ("", "\nAttack Bonus Effect\nUnarmed +5 Close, Damage 4", Attack(name="Unarmed", bonus=5)),
        (
            "",
            "Roar - Close, Burst Area\nDamage 3",
            Attack(name="Roar", damage=3, **BURST),
        ),
        ("", "Pistol, +1 (DC 18)", Attack(name="Pistol", bonus=1, damage=3, **ENERGY)),
        ("", "Stare \N{EM DASH} Perception, Damage 5", Attack(name="Stare", damage=5, **ENERGY)),
        (
            "Ray: Damage 9 (Increased Range: ranged, Penetrating)",
            "Ray: Damage 9, +8 (DC 24)",
            Attack(name="Ray", bonus=8, damage=9, penetrating=9, **ENERGY),
        ),
        (
            "Extreme Knockback (Fist), Improved Critical 2 (Fist)",
            "Fist +5 (Damage 4)",
            Attack(name="Fist", bonus=5, extreme_knockback=True, improved_critical=2),
        ),
    ],
)
def test_attack_lines(traits, line, attack):
    character = read(block(traits, line))
    assert character.attacks == (attack,)
    assert not character.extreme_knockback


@pytest.mark.parametrize(
    "defenses",
    [
        "Dodge 4, Parry 5, Toughness 11/6*, Will 3\n*Without Defensive Roll",
        "Dodge 4, Parry 5, Toughness 11 (6 without Defensive Roll), Will 3",
    ],
)
def test_two_values_of_toughness_give_defensive_roll(defenses):
    character = read(block(defenses=defenses))
    assert (character.toughness, character.defensive_roll) == (11, 5)


@pytest.mark.parametrize(
    ("printed", "toughness"),
    [
        ("3/10", 10),
        ("+3 (+10 Suit)", 10),
        ("3 (10 with Force Field, Impervious 12)", 10),
        ("6 (12 vs. fire)", 6),
        ("6 (DC 16)", 6),
        ("6 [12]", 6),
        ("6 (Impervious 12)", 6),
    ],
)
def test_a_defense_is_taken_with_its_powers_on(printed, toughness):
    assert read(block(defenses=f"Dodge 4, Parry 5, Toughness {printed}")).toughness == toughness


@pytest.mark.parametrize(
    ("printed", "strength"),
    [("2/9", 9), ("9/2", 9), ("2 (9 in armor)", 9), ("4 (8 lifting)", 4), ("4 [8pp]", 4)],
)
def test_strength_is_taken_with_its_powers_on(printed, strength):
    assert read(block(abilities=ABILITIES.replace("4", printed))).strength == strength


def test_the_limit_counts_attacks_and_not_their_brackets():
    line = "Init +2, " + "Jab +5 (Damage 4) (Crit. 19-20), " * 100
    found = read_stat_blocks(block(offense=line) * 100)
    assert sum(len(each.attacks) for each in found.characters) == 10_000


def test_routine_guesses_are_kept_apart_from_warnings():
    found = read_stat_blocks(block(defenses="Dodge 4, Parry 5, Fort 1, Will 1") * 2)
    assert ["Mass" in note for note in found.routine_notes] == [True, True]
    assert found.notes == ()
    assert found.questions == ["Bruiser: Toughness could not be read. What is it?"] * 2


def test_a_column_of_names_above_a_column_of_effects():
    character = read(block(offense="Ray +8\nUnarmed +5\nRanged, Damage 9\nClose, Damage 4"))
    assert [(each.name, each.damage) for each in character.attacks] == [("Ray", 9), ("Unarmed", 0)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (block(), "Bruiser: with no weight to go by, Mass is taken as 2"),
        (block("Weight: lots"), 'the weight "lots" could not be read'),
        (block(offense="Club +5 (Damage 6)"), "Club is taken to be Strength-based"),
        (block(offense="Grab, +5 (DC Spec 19), Gas +2 (Weaken 6)"), "skipped Grab and Gas"),
        (block(offense="Ray +5 (Ranged, Damage 500)"), "skipped Ray, whose damage must be"),
        (block(offense="Ray +5 (Damage 5, Resisted by Parry)"), "Ray is resisted by Parry"),
        (block(offense="Init +2"), "Unarmed was added"),
        (block(offense="Jab +5 (Damage 4), " * 101), "past the limit of 100"),
        (block(abilities=ABILITIES.replace("4", "\N{EM DASH}")), "has no Strength rank"),
        (block(defenses="Dodge 4, Parry 5"), "Toughness could not be read"),
        (block(defenses="DODGE\nPARRY\nTOUGHNESS\n4\n5\n6"), "matched in order"),
        (block("Impervious 6", defenses=f"{DEFENSES}\n*Impervious 3"), "3, not the powers' 6"),
        (block("Impervious Toughness"), "Impervious has no rank"),
        (block("Immunity 5 (Knockback), Limited to Half Effect"), "half effect"),
        (block() + block(abilities="STR STA AGL\n012"), "Skipped a character. Bruiser: cannot"),
    ],
)
def test_guesses_and_omissions_are_named(text, note):
    assert note in notes_of(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (block(abilities="STR STA AGL DEX FGT INT AWE PRE\n0126 3 1 2 0"), "run together"),
        (block(abilities="STR STA AGL DEX\n44 1 2 3 4"), "run together"),
        (block(abilities=ABILITIES.replace("4", "400")), "Bruiser: strength must be"),
        ("Dear diary", "No Mutants & Masterminds"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_stat_blocks(text)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([block() * 2_001], "2,000 stat blocks"),
        ([block(offense="Jab +5 (Damage 4), " * 100) * 51] * 2, "10,000 attack lines"),
        (["(str " * 50_001], "50,000 places"),
        (["a\n" * 150_001], "150,000 lines"),
    ],
    ids=["blocks", "attacks", "labels", "lines"],
)
def test_limits_are_named(texts, cause):
    with pytest.raises(KnockbackError, match=cause):
        read_stat_blocks(*texts)


@pytest.mark.parametrize(
    "after",
    [
        "Total: Abilities: 30 /\nPowers: 12 / Skills: 3\nHe once beat a man with Flight 9.",
        "Van - PL 5\nStrength 8, Defense -2, Toughness 9, Size Huge\nPowers\nJets: Flight 4",
    ],
)
def test_what_follows_a_block_is_not_its_powers(after):
    assert not read(block() + after).can_fly


def test_a_dash_lost_in_copying_costs_only_its_own_value():
    character = read(
        block(abilities=ABILITIES.replace("3", ""), defenses=DEFENSES.replace("Fort 5", "Fort "))
    )
    assert (character.strength, character.agility, character.toughness) == (4, 2, 6)


def test_impervious_wrapped_after_its_rank():
    assert read(block(defenses="Dodge 4, Parry 5, Toughness 9 (+3\nImpervious)")).impervious == 3


@pytest.mark.parametrize(
    "text",
    [
        "Name,Strength,Stamina,Agility,Toughness,Parry,Dodge\nBruiser,4,3,2,6,5,4",
        "Name\tStr\tSta\tAgl\tTou\nBruiser\t4\t3\t2\t6",
        "Goblin\nSTR 8 (-1) DEX 14 (+2) CON 10 (+0) INT 10 (+0) WIS 8 (-1) CHA 8 (-1)",
        "",
    ],
)
def test_rosters_and_other_games_are_not_stat_blocks(text):
    assert not looks_like_stat_block(text)
