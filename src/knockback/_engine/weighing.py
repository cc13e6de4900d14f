"""Running rules over every outcome, with whole-number weights."""

from math import lcm

from knockback._engine.events import IGNORE
from knockback._engine.playing import DiceAtHand
from knockback._engine.procedures import P, Procedure
from knockback._engine.questions import Ask, D20Roll, Next, Question, Spread, Total
from knockback._errors import KnockbackError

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


def weigh(procedure: Procedure[P], fixed: DiceAtHand, budget: Budget) -> dict[P, int]:
    """Each final state with its weight; its chance is that weight over the sum of all.

    Equal states merge after every stage, so the cost is stages x states x outcomes, and never
    exponential. Rolls that `fixed` was given do not branch.
    """
    weights = {procedure.start: 1}
    for stage in procedure.stages:
        steps: list[tuple[Next[P], int]] = [
            (state if state.over else stage(state, IGNORE), weight)
            for state, weight in weights.items()
        ]
        weights = {}
        while steps:
            budget.spend(len(steps) * (1 + steps[0][1].bit_length() // _BITS_A_BRANCH))
            steps = _advance(steps, weights, fixed)
    return weights


def _advance(
    steps: list[tuple[Next[P], int]], settled: dict[P, int], fixed: DiceAtHand
) -> list[tuple[Next[P], int]]:
    """Move finished steps into `settled`, and branch once on those that ask."""
    asks = []
    scale, given = 1, fixed.given
    for step, weight in steps:
        if isinstance(step, Ask):
            question = step.question
            spread = _held(question, fixed) if question.key in given else question.spread()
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


def _held(question: Question, fixed: DiceAtHand) -> Spread:
    if isinstance(question, D20Roll | Total) and (rolled := fixed.answer(question)):
        return Spread.certain(question.grade(rolled))
    return question.spread()
