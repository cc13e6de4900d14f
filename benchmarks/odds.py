"""Exact odds beside icepool, and on the heaviest questions that a table really asks."""

import statistics
import time
from fractions import Fraction
from functools import partial
from typing import Any

import knockback
from benchmarks.measuring import KNOCKBACK, median_ms, report, run_quietly, seconds
from benchmarks.odds_peer import CASES, request, with_icepool

TEN_WALLS = {
    "game": "mm3",
    "attacker": {"strength": 30},
    "attack": {"bonus": 10},
    "target": {"toughness": 12, "parry": 8, "acrobatics": 2},
    "choices": {"trade": 15},
    "options": {"breakthrough": True},
    "obstacles": [{"at_ft": 3 * number, "material": "glass"} for number in range(1, 11)],
}
TWELVE_DICE = {
    "game": "victorious",
    "attack": {"bonus": 5, "damage": "12d6"},
    "target": {"hp": 45, "acrobat": True, "damage_reduction": 30},
}
SWEEP = "sweep mm3 --vary strength=1..20 --vary mass=0..9 --bonus 10 --toughness 10 --acrobatics 4"
SWEEP += " --wall 10:8 --show prone"


def with_knockback(*case: int) -> tuple[Fraction, Fraction]:
    summary = knockback.odds(request(*case)).to_dict()["summary"]
    return Fraction(summary["prone"]), Fraction(summary["incapacitated"])


def race() -> tuple[float, float]:
    """icepool's time over ours, and our milliseconds a question. Each round has new questions."""
    rounds = []
    for shift in range(5):
        cases = [
            (strength, toughness + 8 * shift - 12, trade) for strength, toughness, trade in CASES
        ]
        spent, answers = [], []
        for solve in (with_icepool, with_knockback):
            start = time.perf_counter()
            answers.append([solve(*case) for case in cases])
            spent.append(time.perf_counter() - start)
        assert answers[0] == answers[1], "the odds differ from icepool's"
        rounds.append((spent[0] / spent[1], spent[1] / len(cases) * 1000))
    ratios, times = zip(*rounds, strict=True)
    return statistics.median(ratios), statistics.median(times)


def answer(question: dict[str, Any]) -> object:
    return knockback.odds(question).to_dict()


def refusal_seconds() -> float:
    walls = [{"at_ft": number, "toughness": 20, "gives_way": True} for number in range(100)]
    question = TEN_WALLS | {"target": {"toughness": 24, "acrobatics": 0}, "obstacles": walls}

    def refused() -> None:
        try:
            answer(question)
        except knockback.KnockbackError:
            return
        raise AssertionError("it was answered")

    return seconds(refused)


def main() -> None:
    ratio, each_ms = race()
    report("Odds of the headline question", each_ms, "ms")
    report("  icepool's time over ours", ratio, "x", at_least=10)
    assert len(knockback.resolve(TEN_WALLS | {"seed": 2}).to_dict()["impacts"]) == 10
    report(
        "Odds through 10 breakable walls, for an acrobat",
        median_ms(partial(answer, TEN_WALLS)),
        "ms",
        at_most=25,
    )
    report("Odds of 12d6 in Victorious", median_ms(partial(answer, TWELVE_DICE)), "ms", at_most=20)
    sweep_ms = median_ms(partial(run_quietly, [KNOCKBACK, *SWEEP.split()]), 5)
    report("A 20 by 10 sweep, start-up included", sweep_ms, "ms", at_most=1000)
    report("Refusing the odds of 100 hard impacts", refusal_seconds(), "s", at_most=2)


if __name__ == "__main__":
    main()
