"""Running rules over every outcome, with whole-number weights."""

from collections.abc import Iterable
from math import lcm
from typing import TypeVar

from knockback._engine.questions import Ask, Next, Progress, Spread, Stage
from knockback._engine.rolls import Rolls
from knockback._errors import KnockbackError

P = TypeVar("P", bound=Progress)

BRANCH_LIMIT = 200_000
_BITS_A_BRANCH = 250  # arithmetic on weights this much longer costs as much as another branch


class Budget:
    """How many branches a question may still take. Several hits can share one."""

    def __init__(self, limit: int = BRANCH_LIMIT) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, branches: int) -> None:
        self.spent += branches
        if self.spent > self.limit:
            raise self.refusal("fewer obstacles or dice")

    def refusal(self, remedy: str) -> KnockbackError:
        message = f"Exact odds for this would pass the limit of {self.limit:,} branches."
        return KnockbackError(f"{message} Use {remedy}.")


def weigh(stages: Iterable[Stage[P]], start: P, fixed: Rolls, budget: Budget) -> dict[P, int]:
    """Each final state with its weight; its chance is that weight over the sum of all.

    Equal states merge after every stage, so the cost is stages x states x outcomes, and never
    exponential. Rolls that `fixed` was given do not branch.
    """
    weights = {start: 1}
    for stage in stages:
        steps: list[tuple[Next[P], int]] = [
            (state if state.over else stage(state), weight) for state, weight in weights.items()
        ]
        weights = {}
        while steps:
            budget.spend(len(steps) * (1 + steps[0][1].bit_length() // _BITS_A_BRANCH))
            steps = _advance(steps, weights, fixed)
    return weights


def _advance(
    steps: list[tuple[Next[P], int]], settled: dict[P, int], fixed: Rolls
) -> list[tuple[Next[P], int]]:
    """Move finished steps into `settled`, and branch once on those that ask."""
    asks = []
    scale, given = 1, fixed.given
    for step, weight in steps:
        if isinstance(step, Ask):
            question = step.question
            is_given = question.key in given
            spread = Spread.certain(fixed.answer(question)) if is_given else question.spread()
            if scale != spread.total:
                scale = lcm(scale, spread.total)
            asks.append((step.then, spread, weight))
        else:
            settled[step] = settled.get(step, 0) + weight
    if not asks:
        return []
    for state in settled:
        settled[state] *= scale
    return [
        (then(outcome), weight * ways * (scale // spread.total))
        for then, spread, weight in asks
        for outcome, ways in spread.ways
    ]
