"""Playing an action's procedures with its dice, and noting what was rolled or is still wanted."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from knockback._engine.answers import Need, Step
from knockback._engine.drivers.play import DiceAtHand, play
from knockback._engine.events import DieRolled, Event, every
from knockback._engine.narration import need_of
from knockback._engine.people import Person, Phrase, worded
from knockback._engine.procedures import Procedure
from knockback._engine.questions import Check, Question
from knockback._fight.action_types import Attack, RollingAction, SoloAction, Target
from knockback._fight.log import LoggedDie, reroll_words
from knockback._fight.state import FightState

RolledWith = Mapping[int, Mapping[str, str]]
"""The dice that each kept roll was made with, by target (0 where there is none) and key."""


class OpenQuestion(Struct, frozen=True):
    """`target` says whose share of an attack asks it. `about` names them, if there are several."""

    question: Question
    target: int | None
    about: Phrase
    steps: list[Step]

    @property
    def need(self) -> Need:
        return need_of(self.question, self.about)


class Waiting(Struct, frozen=True):
    """An action that stopped, with every question that can be asked now."""

    questions: list[OpenQuestion]
    rerolled_by: tuple[int, ...] = ()
    rolled_by: frozenset[int | None] = frozenset()


class ActionDice:
    """The dice of one action."""

    def __init__(self, action: RollingAction, rolled_with: RolledWith) -> None:
        self._action, self._rolled_with = action, rolled_with
        self._targets: dict[int, tuple[int, Target]] = {}
        for index, target in enumerate(action.targets if isinstance(action, Attack) else ()):
            self._targets[target.share] = index, target
        self._names: dict[int, Person] = {}
        self.rolled: list[tuple[int | None, DieRolled]] = []
        self.rerolled_by: dict[tuple[int | None, str], int] = {}
        self.rolled_by: set[int | None] = set()

    def play(
        self, fight: FightState, procedure: Procedure[Any], target: int | None = None
    ) -> list[Event] | OpenQuestion:
        events, question = play(procedure, self._at_hand(fight, target))
        rolled = every(DieRolled, events)
        for die in rolled:
            self.rolled_by.add(die.question.by.id)
            if die.rolled.reroll is not None and die.question.by.id:
                self.rerolled_by[target, die.question.key] = die.question.by.id
        if question:
            steps = fight.system.narrator(fight.settings.units).explain(events)
            return OpenQuestion(question, target, self._about(question, target), steps)
        self.rolled += [(target, each) for each in rolled]
        return events

    def _at_hand(self, fight: FightState, share: int | None) -> DiceAtHand:
        action, kept = self._action, self._rolled_with.get(share or 0, {})
        if isinstance(action, SoloAction):
            return DiceAtHand(action.rolls, action.rerolls, action.seed, action.own_dice, kept)
        index, target = self._targets[share or 0]
        if len(self._targets) > 1:
            self._names[share or 0] = fight.person(share or 0)
        seed, own = action.seed, action.own_dice
        if (
            seed is None
            and isinstance(action, Attack)
            and fight.combatants[int(target.who)].as_prop
        ):
            seed = action.prop_seed
            own = tuple(who for who, sheet in fight.combatants.items() if not sheet.as_prop)
        seed = None if seed is None else seed + index  # each target has its own dice
        return DiceAtHand(target.rolls, target.rerolls, seed, own, kept)

    def _about(self, question: Question, target: int | None) -> Phrase:
        named = [part.id for part in (question.by, *question.purpose) if isinstance(part, Person)]
        if target is None or len(self._targets) < 2 or target in named:
            return ()
        return " (", self._names[target], ")"

    def logged(self, fight: FightState) -> tuple[LoggedDie, ...]:
        return tuple(self._logged(fight, *each) for each in self.rolled)

    def _logged(self, fight: FightState, target: int | None, die: DieRolled) -> LoggedDie:
        roll, rolled, dice = die.question, die.rolled, die.question.dice
        what = worded((roll.by, ", ", *roll.purpose, *self._about(roll, target)))
        counts_as = None if rolled.reroll is None else fight.rules.number_of(rolled)
        again = reroll_words(rolled.reroll, counts_as)
        failed = roll.fails(rolled)
        result = ", failed" if failed else ", made"
        return LoggedDie(
            roll.key,
            target or roll.by.id,
            roll.by.id,
            f"{what}: {rolled.face}{again}{result * isinstance(roll, Check)}",
            rolled.face,
            rolled.reroll,
            dice.text,
            dice.low,
            dice.high,
            dice.constant,
            failed,
            counts_as,
        )
