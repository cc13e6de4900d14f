"""Whether the `best` trade plays to win: each archetype against each, beside every fixed trade.

The foe trades 0, and then as seems best to it. Give `0` or `best` to play only one of those.
"""

import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Any

from benchmarks.measuring import report
from knockback._games.registry import GAMES, read_sheet
from knockback._lab.simulation.experiment import Design, Trade, Variant, duel_between, experiment_of
from knockback._lab.simulation.running import BatchPlayer

# After so many fights, a fixed trade plays on only if its lead is more than this.
_STAGES = ((60, -0.15), (300, 0), (1500, 0.02), (10_000, 1))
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
}


def wins(own: str, foe: str, trade: Trade, foes_trade: Trade) -> Iterator[float]:
    """Its share so far, after each stage. Every trade has the same dice."""
    one, other = (
        read_sheet(GAMES["mm3"], {"name": name, **ARCHETYPES[kind]}, name)
        for name, kind in (("Own", own), ("Foe", foe))
    )
    design = Design(seed=1, trade=trade, trades={"Foe": foes_trade}, variants=(Variant("On"),))
    player, won, played = BatchPlayer(experiment_of(duel_between(one, other), design)), 0, 0
    for fights, _ in _STAGES:
        won, played = won + player.play(range(played, fights))[0].outcomes[0], fights
        yield won / played


def fixed_trades(own: str) -> range:
    sheet = ARCHETYPES[own]
    return range((sheet.get("strength", sheet["attacks"][0].get("damage")) + 1) // 2 + 1)


def lead_of_fixed(case: tuple[Trade, str, str]) -> tuple[int, float, int, float]:
    """The fights played, the wins of `best`, and the strongest fixed trade with its wins."""
    foes_trade, own, foe = case
    rivals = {trade: wins(own, foe, trade, foes_trade) for trade in fixed_trades(own)}
    for (fights, lead), best in zip(_STAGES, wins(own, foe, "best", foes_trade), strict=True):
        shares = {trade: next(each) for trade, each in rivals.items()}
        strongest = max(shares, key=shares.__getitem__)
        found = fights, best, strongest, shares[strongest]
        if not (rivals := {key: rivals[key] for key in rivals if shares[key] - best > lead}):
            break
    return found


def main() -> None:
    foes_trades = [each for each in _FOES_TRADES if sys.argv[1:] in ([], [str(each)])]
    cases, leads = list(product(foes_trades, ARCHETYPES, ARCHETYPES)), []
    # Each collection walks all that a duel has remembered.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(50_000,)) as pool:
        for (foes_trade, own, foe), found in zip(
            cases, pool.map(lead_of_fixed, cases), strict=True
        ):
            fights, best, trade, fixed = found
            leads.append(100 * (fixed - best))
            pairing = f"{own} against {foe} (trade {foes_trade})"
            print(
                f"{pairing:<44}best {best:6.1%}   trade {trade} {fixed:6.1%}   of {fights}",
                flush=True,
            )
    report("The most that a fixed trade beats best by", max(leads), "pts", at_most=_MOST_BEHIND)
    report("  and on average", sum(leads) / len(leads), "pts")


if __name__ == "__main__":
    main()
