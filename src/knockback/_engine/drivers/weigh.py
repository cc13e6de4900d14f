"""Running rules over every outcome, with whole-number weights."""

from math import lcm
from typing import Any

from knockback._engine.drivers.play import DiceAtHand
from knockback._engine.events import IGNORE
from knockback._engine.procedures import P, Procedure
from knockback._engine.questions import Ask, D20Roll, Question, Spread, Total
from knockback._errors import KnockbackError

BRANCH_LIMIT = 200_000
_BITS_A_BRANCH = 250  # arithmetic on weights this much longer costs as much as another branch


class Budget:
    """How many branches a question may still take. Several hits can share one."""

    def __init__(self, limit: int = BRANCH_LIMIT) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, branches: int, weight: int = 0) -> None:
        self.spent += branches * (1 + weight.bit_length() // _BITS_A_BRANCH)
        if self.spent > self.limit:
            raise self.refusal("fewer obstacles or dice")

    def refusal(self, remedy: str) -> KnockbackError:
        message = f"Exact odds for this would pass the limit of {self.limit:,} branches."
        return KnockbackError(f"{message} Use {remedy}.")


def weigh(procedure: Procedure[P], fixed: DiceAtHand, budget: Budget) -> dict[P, int]:
    """Each final state with its weight; its chance is that weight over the sum of all.

    Equal states merge after every stage, so the cost is stages x states x outcomes, and never
    exponential. Rolls that `fixed` was given do not branch.
    """
    weights = {procedure.start: 1}
    for stage in procedure.stages:
        settled: dict[P, int] = {}
        asks: list[tuple[Ask[P], int]] = []
        for state, weight in weights.items():
            step: Any = state if state.over else stage(state, IGNORE)
            if type(step) is Ask:  # `isinstance` costs a twentieth of the whole answer
                asks.append((step, weight))
            else:
                settled[step] = settled.get(step, 0) + weight
        budget.spend(len(weights), weight)
        while asks:
            asks = _branch(asks, settled, fixed, budget)
        weights = settled
    return weights


def _branch(
    asks: list[tuple[Ask[P], int]], settled: dict[P, int], fixed: DiceAtHand, budget: Budget
) -> list[tuple[Ask[P], int]]:
    """Follow each outcome of each question into what has `settled`. Returns what asks again."""
    spreads, scale, branches = [], 1, 0
    for ask, weight in asks:
        question = ask.question
        spread = _held(question, fixed) if question.key in fixed.given else question.spread()
        if spread.total != scale:
            scale = lcm(scale, spread.total)
        branches += len(spread.ways)
        spreads.append((ask.then, weight, spread))
    budget.spend(branches, asks[0][1] * scale)
    for state in settled:
        settled[state] *= scale
    further = []
    for then, weight, spread in spreads:
        each_way = weight * scale // spread.total
        for outcome, ways in spread.ways:
            step: Any = then(outcome)
            if type(step) is Ask:
                further.append((step, each_way * ways))
            else:
                settled[step] = settled.get(step, 0) + each_way * ways
    return further


def _held(question: Question, fixed: DiceAtHand) -> Spread:
    if isinstance(question, D20Roll | Total) and (rolled := fixed.answer(question)):
        return Spread.certain(question.grade(rolled))
    return question.spread()
