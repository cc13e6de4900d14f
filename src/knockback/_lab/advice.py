"""Which way of playing a hit best serves a goal, and what it costs."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from knockback._games.comparison import Row
from knockback._games.protocol import Adviser
from knockback._text.units import Units, percent, spoken_distance


class Advice(Struct, frozen=True):
    best: str
    sentence: str


def advise(
    adviser: Adviser[Any], rows: list[Row], usual: Row, goal: str, defending: bool = False
) -> Advice:
    """The attacker wants the goal's figure high, and the defender low. Ties go to `usual`."""
    figures, sign = adviser.goals[goal], -1 if defending else 1
    best = max([usual, *rows], key=lambda row: [sign * row.summary[name] for name in figures])
    units = usual.request.units
    if best is usual:
        figure = _spoken(figures[0], usual.summary[figures[0]], units)
        return Advice(
            best.label, f"{best.label}: {_word(figures[0])} {figure}. Nothing does better."
        )

    def gain(name: str) -> Fraction:
        return sign * (best.summary[name] - usual.summary[name])

    def change(name: str) -> str:
        new, old = best.summary[name], usual.summary[name]
        spoken = _spoken(name, new, units), _spoken(name, old, units)
        if spoken[0] == spoken[1]:
            return f"{_word(name)} {spoken[0]}, a shade {'more' if new > old else 'less'}"
        return f"{_word(name)} {spoken[0]} instead of {spoken[1]}"

    benefit = change(next(name for name in figures if gain(name)))
    if not gain(figures[0]):
        benefit = f"no choice changes {_word(figures[0])}; {benefit}"
    # The price is the gravest harm that visibly suffers, or failing that any that does.
    losses = [name for name in adviser.harms if gain(name) < 0]
    losses.sort(key=lambda name: gain(name) > -Fraction(1, 50))
    cost = f"but {change(losses[0])}" if losses else "at no cost in the other chances"
    return Advice(best.label, f"{best.label}: {benefit}, {cost}.")


def _word(name: str) -> str:
    return "mean distance" if name == "mean_travelled_ft" else name


def _spoken(name: str, value: Fraction, units: Units) -> str:
    return spoken_distance(float(value), units) if name == "mean_travelled_ft" else percent(value)
