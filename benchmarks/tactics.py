"""Whether the `best` trade plays to win: each archetype against each, beside every fixed trade.

The foe trades 0, and then as seems best to it. Give `0` or `best` to play only one of those.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Any

import knockback
from benchmarks.measuring import report
from knockback._lab.simulation.experiment import Trade

_SCREENED, _CONFIRMED = 300, 2000  # fights
_MOST_BEHIND = 3
_FOES_TRADES: tuple[Trade, ...] = (0, "best")

_BLAST = {"strength_based": False, "ranged": True, "causes_knockback": True}
_BRICK = {"strength": 12, "toughness": 12, "impervious": 8, "parry": 6, "dodge": 6}
ARCHETYPES: dict[str, dict[str, Any]] = {
    "brick": _BRICK | {"attacks": [{"bonus": 8}]},
    "leaper": _BRICK | {"leaping": 5, "mass": 3, "attacks": [{"bonus": 8}]},
    "blaster": {"toughness": 9, "parry": 8, "dodge": 10}
    | {"attacks": [_BLAST | {"damage": 9, "bonus": 11}]},
    "acrobat": {"strength": 5, "toughness": 7, "parry": 13, "dodge": 13, "agility": 6}
    | {"acrobatics": 12, "instant_up": True, "attacks": [{"damage": 2, "bonus": 13}]},
    "paragon": {"strength": 10, "toughness": 11, "parry": 8, "dodge": 8, "agility": 2}
    | {"can_fly": True, "speed": 4, "attacks": [{"bonus": 10}]},
    "battlesuit": {"toughness": 12, "impervious": 12, "parry": 7, "dodge": 7, "mass": 3}
    | {"attacks": [_BLAST | {"damage": 12, "bonus": 8}]},
    "speedster": {"strength": 7, "toughness": 6, "parry": 14, "dodge": 14, "agility": 5}
    | {"speed": 8, "acrobatics": 8, "attacks": [{"damage": 1, "bonus": 12}]},
}


def wins(own: str, foe: str, trade: Trade, foes_trade: Trade, fights: int, seed: int) -> float:
    pair = (
        {"game": "mm3", "name": name, **ARCHETYPES[kind]}
        for name, kind in (("Own", own), ("Foe", foe))
    )
    trades = {"Own": trade, "Foe": foes_trade}
    answer = knockback.duel(*pair, fights=fights, seed=seed, trade=trades, variants={"On": {}})
    return answer.variants[0].wins["Own"]


def fixed_trades(own: str) -> range:
    sheet = ARCHETYPES[own]
    return range((sheet.get("strength", sheet["attacks"][0].get("damage")) + 1) // 2 + 1)


def lead_of_fixed(case: tuple[Trade, str, str]) -> tuple[float, int, float]:
    """The wins of `best`, and the strongest fixed trade with its wins. Dice are shared."""
    foes_trade, own, foe = case
    screened = {each: wins(own, foe, each, foes_trade, _SCREENED, 1) for each in fixed_trades(own)}
    best, trade = (
        wins(own, foe, "best", foes_trade, _SCREENED, 1),
        max(screened, key=screened.__getitem__),
    )
    if not (ahead := [each for each, won in screened.items() if won > best]):
        return best, trade, screened[trade]
    # The luckiest of several looks better than it is, so those ahead play again, on new dice.
    won, trade = max((wins(own, foe, each, foes_trade, _CONFIRMED, 2), each) for each in ahead)
    return wins(own, foe, "best", foes_trade, _CONFIRMED, 2), trade, won


def main() -> None:
    foes_trades = [each for each in _FOES_TRADES if sys.argv[1:] in ([], [str(each)])]
    cases, leads = list(product(foes_trades, ARCHETYPES, ARCHETYPES)), []
    with ProcessPoolExecutor() as pool:
        for (foes_trade, own, foe), found in zip(
            cases, pool.map(lead_of_fixed, cases), strict=True
        ):
            best, trade, fixed = found
            leads.append(100 * (fixed - best))
            pairing = f"{own} against {foe} (trade {foes_trade})"
            print(f"{pairing:<44}best {best:6.1%}   trade {trade} {fixed:6.1%}", flush=True)
    report("The most that a fixed trade beats best by", max(leads), "pts", at_most=_MOST_BEHIND)
    report("  and on average", sum(leads) / len(leads), "pts")


if __name__ == "__main__":
    main()
