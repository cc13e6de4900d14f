"""Remembering how a turn or a blow went for each fall of its dice, to run no rule twice."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.dice import Dice
from knockback._engine.drivers.play import seeded_total
from knockback._engine.events import DieRolled
from knockback._engine.people import GM
from knockback._engine.questions import Roll, Rolled

T = TypeVar("T")


class SeededDie(Struct, frozen=True):
    """`offset` is how far past the turn's seed the one that rolled it lies."""

    offset: int
    die: DieRolled


class _Fork(Struct, gc=False):
    """A die that the rules asked for, and what has been seen to follow from each outcome."""

    offset: int
    key: str
    dice: Dice
    outcome_of: dict[int, Hashable]
    then: dict[Hashable, Any]


@lru_cache(maxsize=4096)
def _outcomes(roll: Roll) -> dict[int, Hashable]:
    return {face: roll.grade(Rolled(face)) for face in range(roll.dice.low, roll.dice.high + 1)}


class TurnCache(Generic[T]):
    __slots__ = ("_root",)

    def __init__(self) -> None:
        self._root: Any = None

    def recall(self, seed: int) -> T | None:
        """None unless these dice lead where others have led."""
        node = self._root
        while type(node) is _Fork:
            face = seeded_total(seed + node.offset, node.key, node.dice)
            node = node.then.get(node.outcome_of[face])
        found: T | None = node
        return found

    def keep(self, dice: Sequence[SeededDie], result: T) -> None:
        top: dict[Hashable, Any] = {None: self._root}
        branches, outcome = top, None
        for each in dice:
            roll = each.die.question
            if (fork := branches.get(outcome)) is None:
                fork = branches[outcome] = _Fork(
                    each.offset,
                    roll.key,
                    roll.dice,
                    _outcomes(replace(roll, by=GM, purpose=())),
                    {},
                )
            branches, outcome = fork.then, fork.outcome_of[each.die.rolled.face]
        branches[outcome] = result
        self._root = top[None]
