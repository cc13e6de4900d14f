"""What a fight remembers between hits: reminders, Afflictions, holds, healing and distance."""

import pytest

from knockback import KnockbackError
from knockback._fight.action_types import Attack
from knockback._fight.views.preview import preview_of
from knockback._schema.checking import checked
from tests.fight.table import Table, duel, wall_at

DEGREES = [["dazed"], ["stunned"], ["asleep"]]


def started(**options):
    table = duel(**options)
    table.do("initiative", totals=[{"who": "Hero", "total": 20}, {"who": "Villain", "total": 10}])
    return table


def preview(table, *targets, **more):
    declared = {"do": "attack", "attacker": "Hero", "targets": [{"who": who} for who in targets]}
    return preview_of(table.fight, checked(declared | more, Attack))


def afflict(table, face, name="Stun", **traits):
    """DC 18 against a Fortitude of 0."""
    affliction = {"rank": 8, "conditions": DEGREES, **traits}
    attack = {"name": name, "deals_damage": False, "affliction": affliction}
    return table.punch(trade=0, one_off=attack, rolls={"affliction": face})


def grab(table, face):
    """DC 22 against a Strength of 6."""
    return table.do("manoeuvre", who="Hero", name="grab", target="Villain", rolls={"grab": face})


@pytest.mark.parametrize(("at", "turns"), [("end", 1), ("start", 2)])
def test_a_condition_or_a_reminder_ends_with_someones_turn(at, turns):
    table = started()
    for text in ("Blind", "on fire"):
        table.do("remind", who="Villain", text=text, until={"who": "Hero", "at": at})
    for _ in range(turns):
        assert table.status("Villain").tags == ("blind", "on fire")
        logged = table.do("next")
    assert table.status("Villain").tags == ()
    assert "on fire ends" in logged.entry.headline


def test_what_a_game_does_not_model_is_a_reminder():
    table = Table("victorious")
    table.add("Thug")
    table.do("remind", who="Thug", text="stunned")
    assert (table["Thug"].conditions, table.status("Thug").tags) == ((), ("stunned",))


@pytest.mark.parametrize(
    ("text", "meant"), [("dazd", "dazed"), ("Stun", "stunned"), ("dazed", None), ("on fire", None)]
)
def test_a_misspelt_condition_is_kept_as_a_reminder_with_a_warning(text, meant):
    warnings = duel().do("remind", who="Hero", text=text).entry.warnings
    assert [f'"{meant}"' in each for each in warnings] == [True] * bool(meant)


def test_a_reminder_for_the_target_shows_only_in_the_preview():
    table = duel()
    table.do("remind", who="Villain", text="Insubstantial 2", when_targeted=True)
    assert table.status("Villain").tags == ()
    assert preview(table, "Villain").options[0].prospects[0].reminders == ["Insubstantial 2"]


def test_a_counter_stops_at_its_limit():
    table = duel()
    table.do("adjust", who="Hero", field="bruises", by=2)
    table.do("adjust", who="Hero", field="bruises", by=-3)
    assert table["Hero"].bruises == 0


def test_damage_with_no_attacker_throws_nobody():
    table = duel()
    table.do("damage", who="Villain", amount=10, rolls={"toughness": 5})
    villain = table["Villain"]
    assert (villain.bruises, villain.conditions, villain.at) == (1, ("dazed",), (7.5, 2.5))


def test_the_stunned_lose_their_actions_until_they_shake_it_off():
    table = started()
    afflict(table, 10)
    assert "has no actions" in table.do("next").entry.headline
    assert "stunned" in table.do("move", who="Villain", to=[7.5, 7.5]).entry.warnings[0]
    assert (table.do("next").needs.key, table.do("next").needs.dc) == ("overcome", 18)
    table.do("next", rolls={"overcome": 17})
    assert table["Villain"].conditions == ("stunned",)
    table.do("next")
    table.do("next", rolls={"overcome": 18})
    assert (table["Villain"].conditions, table["Villain"].effects) == ((), ())


def test_an_afflictions_daze_outlasts_the_turn_and_its_third_degree_gets_no_check():
    table = started()
    afflict(table, 15)
    table.do("next")
    table.do("next", rolls={"overcome": 1})
    assert table["Villain"].conditions == ("dazed",)
    afflict(table, 3)
    table.do("next")
    assert table.do("next").kind == "next"
    assert table["Villain"].conditions == ("asleep",)


@pytest.mark.parametrize(
    ("faces", "cumulative", "condition"),
    [((15, 15), False, "dazed"), ((10, 15), False, "stunned"), ((15, 15), True, "stunned")],
)
def test_a_later_result_replaces_a_lower_one_or_adds_to_it(faces, cumulative, condition):
    table = duel()
    for face in faces:
        afflict(table, face, cumulative=cumulative)
    assert table["Villain"].conditions == (condition,)


def test_two_afflictions_are_shaken_off_apart_and_a_snare_by_fortitude():
    table = started()
    table.edit("Villain", fortitude=5)
    afflict(table, 15, resisted_by="will")
    afflict(table, 10, "Web", resisted_by="dodge")
    table.do("next")
    table.do("next", rolls={"overcome": 13, "overcome_2": 13})
    assert table["Villain"].conditions == ("dazed",)


def test_clearing_an_afflictions_condition_ends_its_checks():
    table = started()
    afflict(table, 10)
    table.edit("Villain", conditions=[])
    table.do("next")
    assert table.do("next").kind == "next"


def test_all_out_attack_lowers_the_guard_until_the_next_turn_starts():
    table = started()

    def dc_to_hit_the_hero():
        return table.punch("Hero", by="Villain", trade=0, tweaks={"bonus": 0}).needs.dc

    table.punch(trade=0, choices={"all_out": 4}, tweaks={"bonus": 0}, rolls={"attack": 1})
    table.do("next")
    assert dc_to_hit_the_hero() == 6
    table.do("next")
    assert dc_to_hit_the_hero() == 10


@pytest.mark.parametrize(
    ("face", "held", "holder"),
    [
        (16, (), ()),
        (11, ("immobile", "restrained"), ("hindered", "vulnerable")),
        (10, ("bound",), ("hindered", "vulnerable")),
    ],
)
def test_a_grab_by_its_degrees(face, held, holder):
    table = duel()
    grab(table, face)
    assert (table["Villain"].conditions, table["Hero"].conditions) == (held, holder)


def escape(table, face):
    table.edit("Villain", athletics=10)
    return table.do("manoeuvre", who="Villain", name="escape", rolls={"escape": face})


ENDS_OF_A_HOLD = {
    "an escape": lambda table: escape(table, 12),
    "letting go": lambda table: table.do("manoeuvre", who="Hero", name="release"),
    "a stunned holder": lambda table: table.do("remind", who="Hero", text="stunned"),
    "a thrown holder": lambda table: table.punch("Hero", by="Third"),
    "a thrown captive": lambda table: table.punch(by="Third"),
    "a fall": lambda table: table.do("fall", who="Hero", height_ft=10, rolls={"fall": 20}),
    "the scene's end": lambda table: table.do("recover"),
}


@pytest.mark.parametrize("end", ENDS_OF_A_HOLD)
def test_a_hold_ends_for_both_and_one_undo_brings_it_back(end):
    table = duel()
    table.add("Third", [2.5, 7.5], strength=12)
    grab(table, 11)
    escape(table, 11)
    holding = table.fight
    assert table["Villain"].conditions == ("immobile", "restrained")
    ENDS_OF_A_HOLD[end](table)
    left = {*table["Hero"].conditions, *table["Villain"].conditions}
    assert not left & {"restrained", "hindered", "vulnerable"}
    table.do("undo")
    assert table.fight == holding


def test_the_held_foe_is_thrown_any_way_with_no_attack_check():
    table = duel()
    grab(table, 11)
    (throw,) = table.status("Hero").special_attacks
    logged = table.punch(trade=0, choices=throw.choices, aim={"point": [7.5, 47.5]})
    assert [die.key for die in logged.entry.dice] == ["landing"]
    assert logged.entry.headline.startswith("Hero throws Villain 45 ft")
    assert (table["Villain"].at, table["Hero"].conditions) == ((7.5, 47.5), ())


def test_recover_takes_the_turn_and_the_worst_harm_once_in_a_fight():
    table = started()
    table.edit("Hero", bruises=2, conditions=["staggered"])
    table.do("manoeuvre", who="Hero", name="recover")
    hero = table["Hero"]
    assert (hero.conditions, hero.bruises, hero.defense_modifier) == ((), 2, 2)
    assert table.up == (1, "Villain")
    with pytest.raises(KnockbackError, match="once in a fight"):
        table.do("manoeuvre", who="Hero", name="recover")


def test_regeneration_heals_by_the_round_and_bruises_first():
    table = started()
    table.edit("Villain", regeneration=7, bruises=2, conditions=["staggered"])
    healing = []
    for _ in range(5):
        table.do("next")
        table.do("next")
        healing.append((table["Villain"].bruises, *table["Villain"].conditions))
    assert healing == [(2, "staggered"), (1, "staggered"), (0, "staggered"), (0, "staggered"), (0,)]


def test_a_hero_point_ends_a_stun_or_pays_for_a_reroll():
    table = duel()
    table.edit("Villain", hero_points=2, conditions=["stunned"])
    table.do("manoeuvre", who="Villain", name="rally")
    assert (table["Villain"].hero_points, table["Villain"].conditions) == (1, ())
    table.punch(rolls={"toughness": 1})
    table.do("amend", targets=[{"who": "Villain", "rerolls": {"toughness": 20}}])
    assert table["Villain"].hero_points == 0


@pytest.mark.parametrize(
    ("feet", "ranged", "warning", "modifier"),
    [
        (9.9, False, None, 0),
        (10, False, "Out of reach", 0),
        (50, True, None, 0),
        (51, True, "Medium range", -2),
        (101, True, "Long range", -5),
        (201, True, "Out of range", -5),
    ],
)
def test_distance_warns_and_its_penalty_is_applied_unless_waived(feet, ranged, warning, modifier):
    table = duel()
    table.edit("Villain", at=[2.5 + feet, 2.5])
    attack = {"bonus": 3, "damage": 2, "strength_based": False, "ranged": ranged}
    distance = preview(table, "Villain", one_off=attack).options[0].prospects[0].distance
    assert (distance.warning, distance.modifier) == (warning, modifier)
    assert table.punch(trade=0, one_off=attack).needs.bonus == 3 + modifier
    assert table.punch(trade=0, one_off=attack, choices={"range": "short"}).needs.bonus == 3


def test_a_charge_closes_in_as_far_as_a_move_and_the_walls_allow():
    table = duel()
    table.edit("Villain", at=[32.5, 2.5])
    assert table.punch(choices={"charge": True}).entry.warnings == ()
    assert table["Hero"].at == (27.5, 2.5)
    table.build(wall_at(45))
    assert "Out of reach" in table.punch(choices={"charge": True}).entry.warnings[0]
    assert table["Hero"].at == (42.5, 2.5)


def test_the_thrown_are_told_how_many_moves_they_are_away_until_they_move():
    table = duel()
    table.punch()
    assert table.status("Villain").away == "2 moves from the fight"
    table.do("move", who="Villain", to=[32.5, 2.5])
    assert table.status("Villain").away is None


def test_copies_share_one_initiative():
    table = duel()
    table.do("add", characters=[{"name": "Goon"}], copies=3)
    entry = table.do("initiative", totals=[{"who": "Goon 2", "total": 30}], seed=1).entry
    assert [table[who].name for who in table.fight.turns.order[:3]] == [
        "Goon 1",
        "Goon 2",
        "Goon 3",
    ]
    assert entry.steps[0].text == "Each Goon: 30."


def test_a_bystander_who_is_out_already_is_no_news():
    table = duel(bystander_damage=True)
    table.add("Goon", [27.5, 2.5], toughness=5, minion=True)
    assert table.punch(rolls={"bystander": 1}).entry.headline.endswith("Goon is incapacitated.")
    table.edit("Villain", at=[7.5, 2.5])
    assert "incapacitated" not in table.punch().entry.headline
    table.build(wall_at(50))
    entry = table.punch("Goon").entry
    assert entry.headline.endswith(": already incapacitated.")
    assert [step.rule for step in entry.blows[0].steps].count("M18") == 1


def test_the_unconscious_are_not_knocked_out_anew():
    table = Table("victorious")
    table.add("Thug", hp=3)
    told = [table.do("damage", who="Thug", amount=5).entry.headline for _ in range(2)]
    assert told == ["Thug is unconscious (5 hit points).", "Thug is already unconscious."]
