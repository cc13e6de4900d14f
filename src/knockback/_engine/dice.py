"""Dice expressions such as `2d6+3`: parsing them, and counting the ways to each total."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._schema.fields import POINTS_LIMIT
from knockback._text.names import quoted

DICE_LIMIT = 100
SIDES_LIMIT = 100

_TERM = r"(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}")


class Dice(Struct, frozen=True):
    """A sum of dice and a number. A die that is subtracted has a negative number of sides."""

    text: str
    sides: tuple[int, ...]
    constant: int
    low: int
    high: int

    def times(self, count: int) -> "Dice":
        """The sum of this roll, made so many times."""
        dice = Counter(self.sides * count)
        terms = [
            f"{'-' if sides < 0 else '+'}{number}d{abs(sides)}" for sides, number in dice.items()
        ]
        terms += [f"{self.constant * count:+}"] * bool(self.constant)
        text = "".join(terms).removeprefix("+") or "0"
        return Dice(
            text, self.sides * count, self.constant * count, self.low * count, self.high * count
        )

    def ways(self) -> list[int]:
        """How many ways there are to roll each total from `low` up. Costs dice x totals."""
        ways = [1]
        for sides in map(abs, self.sides):
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [late - early for early, late in zip(running, running[sides:], strict=False)]
        return ways


def parse_dice(expression: int | str, field: str | None = None) -> Dice:
    """A number or a dice expression, or an error that blames `field`."""
    try:
        return _parse(str(expression))
    except KnockbackError as error:
        raise KnockbackError(error.message, field) from None


@lru_cache(maxsize=256)
def _parse(expression: str) -> Dice:
    text = re.sub(r"\s*([+-])\s*", r"\1", expression.strip().lower())
    if not _EXPRESSION.fullmatch(text):
        raise KnockbackError(
            f"{quoted(expression)} is not a number or dice. Write one like 4, 2d6+3 or d10+1d4."
        )
    sides: list[int] = []
    constant = 0
    for sign, count, faces, number in _SIGNED_TERM.findall(text):
        if number:
            constant += int(sign + number)
            continue
        how_many = int(count or 1)
        if not (1 <= how_many <= DICE_LIMIT - len(sides) and 1 <= int(faces) <= SIDES_LIMIT):
            raise KnockbackError(
                f"{quoted(expression)} cannot be rolled: an expression has 1 to {DICE_LIMIT} dice "
                f"of 1 to {SIDES_LIMIT} sides."
            )
        sides += [int(sign + faces)] * how_many
    low = constant + sum(min(1, each) for each in sides)
    high = constant + sum(max(-1, each) for each in sides)
    if max(-low, high) > POINTS_LIMIT:
        raise KnockbackError(f"{quoted(expression)} can pass the limit of {POINTS_LIMIT:,} points.")
    return Dice(text, tuple(sides), constant, low, high)


D20 = parse_dice("d20")
