"""Two bricks trade blows through `resolve` alone: no turns, no map. Prints fights a CPU second."""

import sys
import time
from itertools import count

import knockback
from knockback import mm3

BRICK = {"strength": 12, "toughness": 12, "parry": 8}
BONUS = 8


def fights_a_second(fights: int, trade: int) -> float:
    seeds, attack = count(), mm3.Attack(bonus=BONUS)
    choices = mm3.Choices(trade=trade, knockdown="never")
    start = time.process_time()
    for _ in range(fights):
        one = other = mm3.Character(**BRICK)  # type: ignore[arg-type]
        while "incapacitated" not in one.conditions:
            request = mm3.Request(
                attacker=one, target=other, attack=attack, choices=choices, seed=next(seeds)
            )
            ruling = knockback.resolve(request)
            assert ruling.status == "resolved"
            one, other = ruling.target, one
    return fights / (time.process_time() - start)


if __name__ == "__main__":
    print(fights_a_second(*map(int, sys.argv[1:])))
