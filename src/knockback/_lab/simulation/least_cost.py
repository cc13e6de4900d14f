"""The least expected cost of a chain of choices that ends by chance, by policy iteration."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

S = TypeVar("S", bound=Hashable)

Option = tuple[float, Mapping[S, float]]
"""What it costs now, and the chance of going on to each state. Those add up to less than 1."""

_NO_GAIN = 1 - 1e-9


def solve(start: S, options_at: Callable[[S], Sequence[Option[S]]], costs: dict[S, float]) -> None:
    """Add to `costs` every state that can follow from `start` and is not there yet."""
    options: dict[S, list[Option[S]]] = {}
    waiting = [start]
    while waiting:
        if (state := waiting.pop()) not in options and state not in costs:
            options[state] = [_with_known(each, costs) for each in options_at(state)]
            waiting += (later for _, chances in options[state] for later in chances)
    policy = {state: each[0] for state, each in options.items()}
    while True:
        found, better = _costs_of(policy), {}
        for state, each in options.items():
            worths = [cost_of(option, found) for option in each]
            if min(worths) < found[state] * _NO_GAIN:
                better[state] = each[worths.index(min(worths))]
        if not better:
            return costs.update(found)
        policy |= better


def cost_of(option: Option[S], costs: Mapping[S, float]) -> float:
    now, chances = option
    return now + sum(chance * costs[state] for state, chance in chances.items())


def _with_known(option: Option[S], costs: Mapping[S, float]) -> Option[S]:
    now, chances = option
    known = {state: chance for state, chance in chances.items() if state in costs}
    unknown = {state: chance for state, chance in chances.items() if state not in costs}
    return cost_of((now, known), costs), unknown


def _costs_of(policy: Mapping[S, Option[S]]) -> dict[S, float]:
    """Gaussian elimination: each state in turn is written in terms of those that are left."""
    fixed = {state: now for state, (now, _) in policy.items()}
    rows = {state: dict(chances) for state, (_, chances) in policy.items()}
    eliminated = []
    while rows:
        state, row = rows.popitem()
        repeats = 1 / (1 - row.pop(state, 0))
        row = {later: chance * repeats for later, chance in row.items()}
        eliminated.append((state, now := fixed[state] * repeats, row))
        for other, chances in rows.items():
            if through := chances.pop(state, 0):
                fixed[other] += through * now
                for later, chance in row.items():
                    chances[later] = chances.get(later, 0) + through * chance
    costs: dict[S, float] = {}
    for state, now, row in reversed(eliminated):
        costs[state] = cost_of((now, row), costs)
    return costs
