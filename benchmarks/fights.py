"""A hit on a big map, and opening a long fight."""

import os
import random
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any

import knockback
from benchmarks.measuring import KNOCKBACK, median_ms, paired_ratio, report, run_quietly
from knockback._fight import actions
from knockback._services.fights import act, new_fight, view

ACTIONS = 10_000


def scattered_walls(count: int) -> list[dict[str, Any]]:
    """Short walls at one density, round a clearing at the origin."""
    chance, half_side = random.Random(count), 6 * count**0.5
    walls: list[dict[str, Any]] = []
    while len(walls) < count:
        x, y = (round(chance.uniform(-half_side, half_side), 1) for _ in range(2))
        if abs(x) + abs(y) > 30:
            end = [x + chance.choice([0, 5, 10]), y + chance.choice([5, 10])]
            walls.append({"from": [x, y], "to": end, "kind": chance.choice(["wall", "window"])})
    return walls


def hit_among(count: int) -> Callable[[], object]:
    request = {
        "game": "mm3",
        "attacker": {"strength": 16},
        "choices": {"trade": 8},
        "options": {"breakthrough": True},
        "scene": {"attacker_at": [0, 0], "target_at": [5, 2], "walls": scattered_walls(count)},
        "seed": 1,
    }
    assert knockback.resolve(request).to_dict()["impacts"]
    return partial(knockback.resolve, request)


def play_long_fight(name: str) -> None:
    new_fight(name, None, "diner")
    punch = {
        "attacker": "Anvil",
        "targets": (actions.Target(who="Baron"),),
        "choices": {"trade": 6},
    }
    for number in range(ACTIONS // 4):
        act(name, actions.Attack(**punch, seed=number))  # type: ignore[arg-type]
        act(name, actions.Move(who="Baron", to=(32.5, 57.5)))
        act(name, actions.MakeManoeuvre(who="Anvil", name="defend"))
        act(name, actions.Recover())


def main() -> None:
    small, large = hit_among(5_000), hit_among(50_000)
    report("A hit among 5,000 walls", median_ms(small, 31), "ms", at_most=10)
    report("  ten times the walls", paired_ratio(large, small), "x", at_most=12)
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNOCKBACK_HOME"] = home
        play_long_fight("long")
        assert view("long").version == ACTIONS
        report(
            f"Opening a fight of {ACTIONS:,} actions",
            median_ms(partial(view, "long")),
            "ms",
            at_most=300,
        )
        show = partial(run_quietly, [KNOCKBACK, "fight", "show", "long"])
        report("  as `knockback fight show`, start-up included", median_ms(show), "ms", at_most=300)


if __name__ == "__main__":
    main()
