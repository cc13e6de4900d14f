"""M50 to M56, each as a change to the plain hit of `test_mm3.py`."""

import pytest

from knockback import KnockbackError
from tests.rules.test_mm3 import OUT, SWING, WALL, hit
from tests.strategies import picked, rows

DEGREES = [["dazed"], ["stunned"], ["incapacitated"]]
NO_DICE = {"rolls": {}}
# fmt: off
LINKED = {"attack.affliction": {"rank": 8, "conditions": DEGREES}, "target.fortitude": 4}
ALONE = LINKED | {"attack.deals_damage": False, "choices.trade": 0}
BURST = {"attack.area": {"shape": "burst"}}
MULTI = SWING | {"attack.multiattack": True, "attack.bonus": 10}


def asks(key, bonus, dc):
    return {"needs.key": key, "needs.bonus": bonus, "needs.dc": dc}


def having(*conditions):
    return {"target.conditions": list(conditions)}


RULINGS = {
    **{f"M50 {name} is defenseless": (SWING | having(name), asks("attack", 5, 10))
       for name in ("asleep", "paralyzed", "bound")},
    **{f"M50 {name} is vulnerable": (SWING | having(name), asks("attack", 5, 14))
       for name in ("restrained", "blind", "surprised")},
    **{f"M50 {name} leaves the defenses whole": (SWING | having(name), asks("attack", 5, 17))
       for name in ("stunned", "entranced", "controlled", "unaware", "immobile")},
    **{f"M50 {name} lands prone with no check": (
        having(name) | {"rolls": {"toughness": 19}}, {"posture": "prone"})
       for name in ("stunned", "asleep", "paralyzed", "surprised", "entranced")},
    "M50 the stunned do not tumble": (
        WALL | having("stunned") | {"target.acrobatics": 9}, {"impacts.rank_after_tumble": [3]}),
    "M50 the immobile are knocked back": (having("immobile"), {"travelled_ft": 45}),
    "M50 a condition is kept under its own name": (
        having("exhausted"), {"target.conditions": ["exhausted"]}),
    "M50 only the worse of impaired and disabled counts": (
        SWING | {"attacker.conditions": ["disabled", "exhausted"]}, asks("attack", 0, 17)),
    "M50 impaired is not on resistance": (NO_DICE | having("impaired"), asks("toughness", 10, 21)),
    "M50 impaired is on a tumble": (
        WALL | having("impaired") | {"target.acrobatics": 9}, asks("tumble", 7, 5)),

    "M51 Will resists, less bruises": (
        NO_DICE | {"attack.resisted_by": "will", "target.will": 6, "target.bruises": 2},
        asks("toughness", 4, 21)),
    "M51 a brace's bonus is Toughness only": (
        NO_DICE | {"attack.resisted_by": "fortitude", "target.brace": "vulnerable"},
        asks("toughness", 0, 21)),
    "M51 Dodge as a resistance is halved": (
        NO_DICE | {"attack.resisted_by": "dodge"} | having("vulnerable"), asks("toughness", 2, 21)),
    "M51 the wall is still resisted with Toughness": (
        WALL | {"attack.resisted_by": "will", "target.will": 6, "rolls": {"toughness": 19}},
        asks("impact", 10, 18)),

    "M52 bruises do not count": (ALONE | {"target.bruises": 3}, asks("affliction", 4, 18)),
    "M52 meeting the DC resists": (
        ALONE | {"rolls.affliction": 14}, {"affliction_degrees": 0, "target.conditions": []}),
    "M52 only the degree reached counts": (
        ALONE | {"rolls.affliction": 8},
        {"affliction_degrees": 2, "target.conditions": ["stunned"], "target.bruises": 0,
         "degrees": 0, "resistance": "none", "distance_ft": 0}),
    "M52 a minion takes the worst": (
        ALONE | {"rolls.affliction": 13, "target.minion": True}, {"target.conditions": OUT}),
    "M52 the incapacitated make no check": (
        ALONE | having("incapacitated"), {"affliction_degrees": 0, "rolls": {}}),
    "M52 alone, it takes the critical and the modifiers": (
        ALONE | {"choices.to_hit": "critical", "choices.damage_modifier": 2,
                 "choices.dc_modifier": 1}, asks("affliction", 4, 26)),
    "M52 linked, it takes none of them": (
        LINKED | {"choices.to_hit": "critical", "choices.damage_modifier": 2},
        asks("affliction", 4, 18)),
    "M52 Impervious does not stop it": (
        LINKED | {"target.impervious": 20}, asks("affliction", 4, 18)),
    "M52 a miss afflicts nobody": (
        ALONE | SWING | {"rolls.attack": 2}, {"hit": False, "affliction_degrees": 0}),

    "M53 the DC counts the trade": (BURST, asks("dodge", 3, 16)),
    "M53 an attack bonus is not rolled": (BURST | SWING, asks("dodge", 3, 16)),
    "M53 Evasion 1": (BURST | {"target.evasion": 1}, asks("dodge", 5, 16)),
    "M53 Evasion 2": (BURST | {"target.evasion": 2}, asks("dodge", 8, 16)),
    "M53 the defenseless do not dodge": (BURST | having("defenseless"), {"dodged": False}),
    "M53 a dodge halves the rank and its modifier, rounding down": (
        BURST | {"choices.damage_modifier": 1, "rolls": {"dodge": 19}}, asks("toughness", 10, 18)),
    "M53 but never below 1": (
        BURST | {"choices.damage_modifier": -5, "rolls": {"dodge": 19}}, asks("toughness", 10, 16)),
    "M53 and a lower rank stays": (
        BURST | {"choices.damage_modifier": -8, "rolls": {"dodge": 19}}, asks("toughness", 10, 13)),
    "M53 Impervious is tested after halving, and the flight is whole": (
        BURST | {"target.impervious": 6, "rolls.dodge": 19},
        {"dodged": True, "resistance": "impervious", "travelled_ft": 45}),
    "M53 a dodge halves the Affliction too": (
        BURST | LINKED | {"rolls.dodge": 19}, asks("affliction", 4, 14)),
    "M53 with no Damage the DC is the Affliction's": (BURST | ALONE, asks("dodge", 3, 18)),

    **{f"M54 beating the DC by {by}": (
        MULTI | {"rolls": {"attack": 7 + by}}, asks("toughness", 10, dc))
       for by, dc in ((4, 21), (5, 23), (9, 23), (10, 26))},
    "M54 a routine attack counts": (
        MULTI | having("defenseless") | NO_DICE | {"choices.to_hit": "routine"},
        asks("toughness", 10, 26)),
    "M54 three targets cost 3": (MULTI | {"target_count": 3}, asks("attack", 7, 17)),
    "M54 and add nothing": (
        MULTI | {"target_count": 2, "rolls": {"attack": 19}}, asks("toughness", 10, 21)),

    "M55 All-out Attack adds to the check": (SWING | {"choices.all_out": 4}, asks("attack", 9, 17)),
    "M55 Accurate Attack is the other way round": (
        SWING | {"choices.power_attack": -2, "rolls": {"attack": 10}}, asks("toughness", 10, 19)),
    "M55 Power Attack moves no Knockback": (
        {"choices.power_attack": 5}, {"plan.damage_rank": 11, "plan.knockback_rank": 5}),

    "M56 Prone Fighting frees a prone attacker": (
        SWING | {"attacker.conditions": ["prone"], "attacker.prone_fighting": True},
        asks("attack", 5, 17)),
    "M56 and keeps the penalty to shoot the prone": (
        SWING | having("prone") | {"target.prone_fighting": True, "attack.ranged": True},
        asks("attack", 0, 13)),
    "M56 Improved Defense adds 2 to Defend": (
        SWING | {"target.defending": True, "target.improved_defense": True,
                 "rolls.attack": 14, "rolls.defend": 11}, {"hit": False}),
    "M56 and nothing otherwise": (SWING | {"target.improved_defense": True}, asks("attack", 5, 17)),
    "M56 the GM's word passes an immunity to criticals": (
        {"target.critical_immunity": True, "choices.to_hit": "critical"}, {"critical": True}),
    "M59 a charge costs 2": (SWING | {"choices.charge": True}, asks("attack", 3, 17)),
}

ILLEGAL = {
    "an Affliction alone cannot knock back": (ALONE | {"choices.trade": 1}, "choices.trade"),
    "an attack must do something": ({"attack.deals_damage": False}, "attack.deals_damage"),
    "an area takes no Power Attack": (BURST | {"choices.power_attack": 1}, "choices.power_attack"),
    "nor All-out Attack": (BURST | {"choices.all_out": 1}, "choices.all_out"),
    "nor a direction": (BURST | {"choices.direction": "up"}, "choices.direction"),
    "nor a critical": (BURST | {"choices.to_hit": "critical"}, "choices.to_hit"),
    "Power Attack ends at 5": ({"choices.power_attack": 6}, "choices.power_attack"),
    "a charge is close": ({"attack.ranged": True, "choices.charge": True}, "choices.charge"),
}
# fmt: on


@pytest.mark.parametrize(("change", "expected"), **rows(RULINGS))
def test_ruling(change, expected):
    assert picked(hit(change), expected) == expected


@pytest.mark.parametrize(("change", "field"), **rows(ILLEGAL))
def test_illegal_move(change, field):
    with pytest.raises(KnockbackError) as refusal:
        hit(change)
    assert refusal.value.field == field
