"""Running rules once, with the dice that the table gave or a seed makes."""

import os
from collections.abc import Iterable, Mapping
from hashlib import shake_256
from typing import TypeVar

from knockback._engine.dice import Dice
from knockback._engine.questions import Ask, D20Roll, Next, Progress, Question, Rolled, Stage, Total
from knockback._errors import KnockbackError
from knockback._text.names import quoted

P = TypeVar("P", bound=Progress)
T = TypeVar("T")


_ROLLS = (D20Roll, Total)


class UnansweredError(Exception):
    """The ruling stops here until the table answers."""

    def __init__(self, question: Question) -> None:
        self.question = question


def fresh_seed() -> int:
    """Small enough that JavaScript can hold it exactly."""
    return int.from_bytes(os.urandom(6))


def seeded_total(seed: int, key: str, dice: Dice) -> int:
    """The total that a seed gives a roll. Promised never to change: see docs/contract.md."""
    stream = shake_256(b"%x:%b" % (seed, key.encode())).digest(8 * len(dice.sides))
    total, at = dice.constant, 0
    for sides in dice.sides:
        face = int.from_bytes(stream[at : (at := at + 8)]) % abs(sides) + 1
        total += face if sides > 0 else -face
    return total


class Rolls:
    """The answers at hand for one ruling, and a record of those it used."""

    def __init__(
        self, given: Mapping[str, int], rerolls: Mapping[str, int], seed: int | None = None
    ) -> None:
        self.given = given
        self.rerolls = rerolls
        self.seed = seed
        self.used: dict[str, Rolled] = {}

    def play(self, stages: Iterable[Stage[P]], state: P) -> P:
        """Run the stages in order. Raises UnansweredError at the first roll that is missing."""
        for stage in stages:
            state = self.settle(stage(state))
            if state.over:
                break
        return state

    def settle(self, step: Next[T]) -> T:
        """Answer one rule's questions until it has its result."""
        while isinstance(step, Ask):
            step = step.then(self.answer(step.question))
        return step

    def answer(self, question: Question) -> object:
        if not isinstance(question, _ROLLS):
            raise UnansweredError(question)
        key = question.key
        if key in self.given:
            _check_possible(self.given[key], question, "rolls")
            if key in self.rerolls:
                _check_possible(self.rerolls[key], question, "rerolls")
            rolled = Rolled(self.given[key], self.rerolls.get(key))
        elif self.seed is not None:
            rolled = Rolled(seeded_total(self.seed, key, question.dice))
        else:
            raise UnansweredError(question)
        self.used[key] = rolled
        return question.grade(rolled)

    def faces(self) -> dict[str, int]:
        return {key: rolled.face for key, rolled in self.used.items()}


def _check_possible(face: int, roll: D20Roll | Total, part: str) -> None:
    dice = roll.dice
    if not dice.low <= face <= dice.high:
        hint = " Give the die alone, without its bonus." if isinstance(roll, D20Roll) else ""
        raise KnockbackError(
            f"The {roll.key} roll is {dice.text}, which shows {dice.low} to {dice.high}, "
            f"not {quoted(face)}.{hint}",
            f"{part}.{roll.key}",
        )
