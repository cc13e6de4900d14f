"""Ten times the combatants, the reminders or the props, and what that costs."""

import random
import statistics
from collections.abc import Callable

import msgspec

from benchmarks.fights import crowded_fight, previewing
from benchmarks.measuring import report, seconds
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.examples import empty_fight
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.history.perform import perform
from knockback._fight.log import Logged
from knockback._fight.state import FightState
from knockback._fight.views.gm import gm_view

_STEPS = ("A burst on everyone", "One answer to it", "Rolling the rest", "The view afterwards")
_BOMB = {"damage": 10, "strength_based": False, "causes_knockback": True}


def burst_seconds(fight: FightState) -> list[float]:
    """The time of each of the steps, for a burst that waits for its dice."""
    history, everyone = MemoryHistory(fight), list(fight.combatants)[1:]
    burst = action_types.Attack(
        attacker=1,
        one_off=_BOMB | {"area": {"shape": "burst"}},
        area_at=(2.5, 2.5),
        targets=tuple(action_types.Target(who=who) for who in everyone),
        choices={"trade": 2},
        wait=True,
    )
    results: list[object] = []
    actions = (
        burst,
        action_types.Answer(rolls={"2:dodge": 4}),
        action_types.Answer(roll_rest=True, seed=1),
    )
    times = [seconds(lambda: results.append(perform(history, each))) for each in actions]  # noqa: B023
    assert isinstance(results[-1], Logged)
    return [*times, seconds(lambda: msgspec.json.encode(gm_view(history)))]


def view_bytes(reminders: int) -> int:
    sheet = {"reminders": [{"text": f"Reminder {number}"} for number in range(reminders)]}
    add = action_types.Add(characters=[sheet], copies=20)
    fight = carry_out_all(empty_fight("Crowd", "mm3"), add).fight
    return len(msgspec.json.encode(gm_view(MemoryHistory(fight))))


def punches_among_props(count: int) -> list[Callable[[], object]]:
    """Each of 20 combatants at each of the next five. The props are all on the map of 500 walls."""
    chance, fight = random.Random(count), crowded_fight(20)
    props = (
        action_types.AddProp(
            kind=chance.choice(["car", "crate", "bench", "lamp_post"]),
            at=(chance.uniform(-130, 130), chance.uniform(-130, 130)),
        )
        for _ in range(count)
    )
    fight = carry_out_all(fight, *props).fight
    pairs = ((who + 1, (who + step) % 20 + 1) for who in range(20) for step in range(1, 6))
    return [
        previewing(fight, action_types.Attack(attacker=who, targets=(action_types.Target(who=at),)))
        for who, at in pairs
    ]


def main() -> None:
    few, many = crowded_fight(100), crowded_fight(1000)
    rounds = [zip(burst_seconds(many), burst_seconds(few), strict=True) for _ in range(5)]
    for step, pairs in zip(_STEPS, zip(*rounds, strict=True), strict=True):
        report(f"{step}, of 1,000", statistics.median(each for each, _ in pairs) * 1000, "ms")
        ratio = statistics.median(large / small for large, small in pairs)
        report("  over the same of 100", ratio, "x", at_most=12)
    growth = view_bytes(100) / view_bytes(10)
    report("A view's size, for ten times the reminders", growth, "x", at_most=10)
    both = zip(punches_among_props(200), punches_among_props(2000), strict=True)
    some, more = zip(*((seconds(one), seconds(other)) for one, other in both), strict=True)
    slow_ms = statistics.quantiles(some, n=20)[-1] * 1000
    report("Preview among 500 walls and 200 props, 95th percentile", slow_ms, "ms", at_most=50)
    report("  ten times the props", sum(more) / sum(some), "x", at_most=12)


if __name__ == "__main__":
    main()
