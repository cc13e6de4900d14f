"""With the rule off, a duel is two independent races. They are worked out here from the books."""

from collections import Counter
from itertools import product

import pytest

import knockback

ROUNDS = 100
D20 = range(1, 21)
OFF = {"Off": {"knockback": False}}

BRICK = {"game": "mm3", "name": "Brick", "strength": 12, "toughness": 12, "parry": 6, "dodge": 5}
BRICK |= {"initiative": 1, "attacks": [{"bonus": 8}]}
BOXER = {"game": "mm3", "name": "Boxer", "strength": 8, "toughness": 8, "parry": 12, "dodge": 9}
BOXER |= {"initiative": 6, "attacks": [{"bonus": 12}]}
LANCER = {"game": "victorious", "name": "Lancer", "hp": 30, "ac": 14, "damage_reduction": 2}
LANCER |= {"initiative": 0, "dex_mod": 0, "attacks": [{"bonus": 6, "damage": "2d6"}]}
SWEEP = {"game": "victorious", "name": "Sweep", "hp": 24, "ac": 16, "damage_reduction": 0}
SWEEP |= {"initiative": 2, "dex_mod": 1, "attacks": [{"bonus": 7, "damage": "2d6"}]}


def punch(attacker, target, state):
    """Each state after one attack, once for each fall of the dice. None is out."""
    bruises, staggered = state
    for swing, resist in product(D20, D20):
        reaches = swing + attacker["attacks"][0]["bonus"] >= 10 + target["parry"]
        dc = 15 + attacker["strength"] + 5 * (swing == 20 and reaches)
        short = dc - (resist + target["toughness"] - bruises)
        degrees = max(0, -(-short // 5) - (resist == 20))
        if swing == 1 or not (reaches or swing == 20) or not degrees:
            yield state
        elif degrees >= 4 or (degrees == 3 and staggered):
            yield None
        else:
            yield bruises + 1, staggered or degrees == 3


def thrust(attacker, target, hp):
    for swing, one, other in product(D20, range(1, 7), range(1, 7)):
        hits = swing + attacker["attacks"][0]["bonus"] >= target["ac"]
        left = hp - hits * max(0, one + other - target["damage_reduction"])
        yield left if left > 0 else None


def attacks_needed(attack, attacker, target, fresh):
    """The chance that the nth attack is the one that ends it."""
    states, needed, known = {fresh: 1.0}, {}, {}
    for number in range(1, ROUNDS + 1):
        later = Counter()
        for state, chance in states.items():
            ways = known[state] = known.get(state) or Counter(attack(attacker, target, state))
            for after, count in ways.items():
                later[after] += chance * count / ways.total()
        needed[number], states = later.pop(None, 0), later
    return needed


@pytest.mark.parametrize(
    ("one", "other", "attack", "fresh", "die"),
    [
        (BRICK, BOXER, punch, lambda sheet: (0, False), 20),
        (LANCER, SWEEP, thrust, lambda sheet: sheet["hp"], 10),
    ],
    ids=["mm3", "victorious"],
)
def test_wins_and_rounds_agree_with_an_exact_calculation(one, other, attack, fresh, die):
    faces = list(product(range(die), repeat=2))  # the other wins a tie
    goes_first = sum(a + one["initiative"] > b + other["initiative"] for a, b in faces) / len(faces)
    ours = attacks_needed(attack, one, other, fresh(other))
    theirs = attacks_needed(attack, other, one, fresh(one))
    ends = [(a, b, ours[a] * theirs[b]) for a, b in product(ours, theirs)]
    wins = sum(chance * (goes_first if a == b else a < b) for a, b, chance in ends)
    rounds = sum(chance * min(a, b) for a, b, chance in ends)

    (found,) = knockback.duel(one, other, fights=10_000, seed=3, variants=OFF).variants

    low, high = found.intervals.wins[one["name"]]
    assert low < wins < high < low + 0.021
    low, high = found.intervals.mean_rounds
    assert low < rounds < high < low + 0.2
    assert found.mean_throws == found.mean_actions_lost == found.draws == 0
