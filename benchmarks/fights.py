"""A hit on a big map, previews of a burst and among areas, and opening a long fight."""

import os
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from math import cos, sin, tau
from typing import Any

import msgspec

import knockback
from benchmarks.measuring import KNOCKBACK, median_ms, paired_ratio, report, run_quietly, seconds
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.examples import empty_fight
from knockback._fight.state import FightState
from knockback._fight.views.preview import preview_of
from knockback._services.fights import act, new_fight, view
from knockback._store.store import Store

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


def scattered_areas(count: int) -> list[dict[str, Any]]:
    """Roofs, pits and ponds of eight corners, all on the map of 500 walls."""
    chance, areas = random.Random(count), []
    for _ in range(count):
        x, y, radius = chance.uniform(-130, 130), chance.uniform(-130, 130), chance.uniform(8, 30)
        angles = (tau * corner / 8 for corner in range(8))
        points = [[x + radius * cos(each), y + radius * sin(each)] for each in angles]
        height_ft, kind = chance.choice(
            [(-60, "ground"), (-20, "water"), (2, "ground"), (20, "ground")]
        )
        areas.append({"points": points, "height_ft": height_ft, "kind": kind})
    return areas


def crowded_fight(combatants: int, areas: int = 0, kinds: int = 1000) -> FightState:
    """500 walls, and a crowd at their centre with at most so many `kinds` of sheet."""
    cast = [
        {
            "name": f"Brawler {number}",
            "strength": 14,
            "toughness": 4 + kind % 10,
            "dodge": kind // 10,
            "parry": 8,
            "acrobatics": 4 if kind % 2 else None,
            "attacks": [{"bonus": 10}],
        }
        for number in range(combatants)
        for kind in [number % kinds]
    ]
    return carry_out_all(
        empty_fight("Crowd", "mm3"),
        action_types.EditSettings(options={"breakthrough": True}),
        action_types.Add(characters=cast, at=(2.5, 2.5)),
        action_types.AddWalls(walls=scattered_walls(500)),
        *(action_types.AddArea(area=area) for area in scattered_areas(areas)),
    ).fight


def previewing(fight: FightState, attack: action_types.Attack) -> Callable[[], object]:
    """Every trade, with its paths and odds, as far as the JSON that the page gets."""
    return lambda: msgspec.json.encode(preview_of(fight, attack))


def burst_on(targets: int, kinds: int = 1000) -> Callable[[], object]:
    """A bomb of Damage 10, which has seven ways to be thrown."""
    fight = crowded_fight(targets + 1, kinds=kinds)
    bomb = {"damage": 10, "strength_based": False, "causes_knockback": True}
    attack = action_types.Attack(
        attacker=1,
        one_off=bomb | {"area": {"shape": "burst"}},
        area_at=(2.5, 2.5),
        targets=tuple(action_types.Target(who=who) for who in range(2, targets + 2)),
    )
    assert len(preview_of(fight, attack).options[0].prospects) == targets
    return previewing(fight, attack)


def punches_among(areas: int) -> list[Callable[[], object]]:
    """Each of 20 combatants at each of the next five."""
    fight = crowded_fight(20, areas)
    pairs = ((who + 1, (who + step) % 20 + 1) for who in range(20) for step in range(1, 6))
    return [
        previewing(
            fight, action_types.Attack(attacker=who, targets=(action_types.Target(who=target),))
        )
        for who, target in pairs
    ]


def report_previews() -> None:
    for crowd, kinds in (("20 copies", 1), ("20 unlike sheets", 1000)):
        few, many = burst_on(20, kinds), burst_on(200, kinds)
        report(f"Preview of a burst on {crowd}, among 500 walls", median_ms(few), "ms", at_most=100)
        report("  ten times the targets", paired_ratio(many, few, 7), "x", at_most=12)
    pairs = zip(punches_among(50), punches_among(500), strict=True)
    some, more = zip(*((seconds(one), seconds(other)) for one, other in pairs), strict=True)
    slow_ms = statistics.quantiles(some, n=20)[-1] * 1000
    report("Preview among 500 walls and 50 areas, 95th percentile", slow_ms, "ms", at_most=50)
    report("  ten times the areas", sum(more) / sum(some), "x", at_most=12)


def play_long_fight(name: str) -> None:
    new_fight(Store.usual(), name, None, "diner")
    punch = {
        "attacker": "Anvil",
        "targets": (action_types.Target(who="Baron"),),
        "choices": {"trade": 6},
    }
    for number in range(ACTIONS // 4):
        act(Store.usual(), name, action_types.Attack(**punch, seed=number))  # type: ignore[arg-type]
        act(Store.usual(), name, action_types.Move(who="Baron", to=(32.5, 57.5)))
        act(Store.usual(), name, action_types.MakeManoeuvre(who="Anvil", name="defend"))
        act(Store.usual(), name, action_types.Recover())


def main() -> None:
    small, large = hit_among(5_000), hit_among(50_000)
    report("A hit among 5,000 walls", median_ms(small, 31), "ms", at_most=10)
    report("  ten times the walls", paired_ratio(large, small), "x", at_most=12)
    report_previews()
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNOCKBACK_HOME"] = home
        play_long_fight("long")
        assert view(Store.usual(), "long").version == ACTIONS
        report(
            f"Opening a fight of {ACTIONS:,} actions",
            median_ms(partial(view, Store.usual(), "long")),
            "ms",
            at_most=300,
        )
        show = partial(run_quietly, [KNOCKBACK, "fight", "show", "long"])
        report("  as `knockback fight show`, start-up included", median_ms(show), "ms", at_most=300)


if __name__ == "__main__":
    main()
