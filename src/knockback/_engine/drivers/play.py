"""Running a procedure once, with the dice that the table gave or a seed makes."""

import os
from collections.abc import Collection, Mapping
from hashlib import shake_256

from msgspec import Struct

from knockback._engine.dice import Dice
from knockback._engine.events import DieRolled, Event
from knockback._engine.procedures import P, Procedure
from knockback._engine.questions import Ask, D20Roll, Question, Roll, Rolled, Total
from knockback._errors import KnockbackError
from knockback._text.names import quoted

_ROLLS = (D20Roll, Total)
_SEED_DIGITS = 1000
_SEED_LIMIT = 10**_SEED_DIGITS


def fresh_seed() -> int:
    """Small enough that JavaScript can hold it exactly."""
    return int.from_bytes(os.urandom(6))


def check_seed(seed: object) -> None:
    if isinstance(seed, int) and abs(seed) >= _SEED_LIMIT:
        raise KnockbackError(f"seed may have at most {_SEED_DIGITS:,} digits.", "seed")


def seeded_total(seed: int, key: str, dice: Dice) -> int:
    """The total that a seed gives a roll. Promised never to change: see docs/contract.md."""
    stream = shake_256(f"{seed:x}:{key}".encode()).digest(8 * len(dice.sides))
    total, at = dice.constant, 0
    for sides in dice.sides:
        face = int.from_bytes(stream[at : (at := at + 8)]) % abs(sides) + 1
        total += face if sides > 0 else -face
    return total


class DiceAtHand(Struct, frozen=True):
    """The seed rolls what is not given, except for the combatants who roll their `own`.

    A given roll that is in `rolled_with` counts only for those very dice.
    """

    given: Mapping[str, int]
    rerolls: Mapping[str, int] = {}
    seed: int | None = None
    own: Collection[int] = ()
    rolled_with: Mapping[str, str] = {}

    def answer(self, roll: Roll) -> Rolled | None:
        key, dice = roll.key, roll.dice
        if key in self.given and self.rolled_with.get(key, dice.text) == dice.text:
            check_possible(self.given[key], roll, "rolls")
            if key in self.rerolls:
                check_possible(self.rerolls[key], roll, "rerolls")
            return Rolled(self.given[key], self.rerolls.get(key))
        if self.seed is None or roll.by.id in self.own:
            return None
        return Rolled(seeded_total(self.seed, key, dice))


def play(procedure: Procedure[P], dice: DiceAtHand) -> tuple[list[Event], Question | None]:
    """The events so far, and the question at which it stopped, if it did."""
    events: list[Event] = []
    emit, state = events.append, procedure.start
    for stage in procedure.stages:
        step = stage(state, emit)
        while isinstance(step, Ask):
            question = step.question
            if not isinstance(question, _ROLLS) or (rolled := dice.answer(question)) is None:
                return events, question
            emit(DieRolled(question, rolled))
            step = step.then(question.grade(rolled))
        if (state := step).over:
            break
    events += procedure.conclude(state)
    return events, None


def check_possible(face: int, roll: Roll, part: str) -> None:
    dice = roll.dice
    if not dice.low <= face <= dice.high:
        hint = " Give the die alone, without its bonus." if isinstance(roll, D20Roll) else ""
        raise KnockbackError(
            f"The {roll.key} roll is {dice.text}, which shows {dice.low} to {dice.high}, "
            f"not {quoted(face)}.{hint}",
            f"{part}.{roll.key}",
        )
