"""Doing things in a simulated fight: by the code of a real one, but with no word said."""

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import DieRolled, Moved, first
from knockback._engine.turns import Situation
from knockback._fight import actions
from knockback._fight.applying import applied, placed
from knockback._fight.attacking import landed
from knockback._fight.play import play_all, settled
from knockback._fight.rolling import Roller
from knockback._fight.staging import Staging
from knockback._fight.state import FightState
from knockback._fight.turns import Passing
from knockback._space.line import Point

SEEDS_A_TURN = 256
"""Each target of an attack takes one. The last two are for a manoeuvre and for the turn's end."""


class SeededDie(Struct, frozen=True):
    """`offset` is how far past the turn's seed the one that rolled it lies."""

    offset: int
    die: DieRolled


class Actor:
    """One turn. Given a `script`, it writes there the actions that do the same in a real fight."""

    def __init__(self, fight: FightState, seed: int, script: list[actions.Action] | None) -> None:
        assert fight.turns.current is not None
        self.fight, self.who, self.script = fight, fight.turns.current, script
        self.dice: list[SeededDie] = []
        self._seed = seed

    def change(self, action: actions.Edit | actions.EditWalls) -> None:
        self.fight = play_all(self.fight, action).fight
        self._write(action)

    def move(self, corners: list[Point]) -> None:
        """One move action, shown leg by leg."""
        self.fight = placed(self.fight, self.who, corners[-1])
        for leg, to in enumerate(corners if self.script is not None else ()):
            self._write(actions.Move(who=self.who, to=to, free=leg > 0))

    def manoeuvre(self, name: str) -> None:
        fight = self.fight
        action = actions.MakeManoeuvre(who=self.who, name=name, seed=self._seed + SEEDS_A_TURN - 2)
        now = Situation(fight.combatants[self.who], None, fight.combatants, fight.options)
        roller = Roller(action, {})
        events = roller.play(fight, fight.rules.turns.manoeuvres[name].make(now))
        assert isinstance(events, list)
        self.fight = settled(applied(fight, events))
        self._note(action, roller)

    def attack(self, action: actions.Attack) -> dict[int, Moved]:
        """Returns how each target was moved, if it was."""
        action = replace(action, seed=self._seed)
        roller = Roller(action, {})
        blows = landed(self.fight, Staging(self.fight, action), roller)
        assert isinstance(blows, list)
        self.fight = settled(blows[-1].fight)
        self._note(action, roller)
        moves = ((blow.who, first(Moved, blow.rulings[0])) for blow in blows)
        return {who: moved for who, moved in moves if moved and moved.distance_ft}

    def end_turn(self) -> None:
        action = actions.NextTurn(seed=self._seed + SEEDS_A_TURN - 1)
        passing, roller = Passing(self.fight), Roller(action, {})
        passing.end_turn(roller)
        passing.begin_next()
        self.fight = settled(passing.fight)
        self._note(action, roller)

    def _note(
        self, action: actions.Attack | actions.MakeManoeuvre | actions.NextTurn, roller: Roller
    ) -> None:
        for target, die in roller.rolled:
            self.dice.append(SeededDie((roller.seed_for(target) or 0) - self._seed, die))
        if self.script is None:
            return

        def faces(whose: int | None) -> dict[str, int]:
            dice = (die for target, die in roller.rolled if target == whose)
            return {die.question.key: die.rolled.face for die in dice}

        # The faces stand in for the seed, which is too long a number for a browser.
        if isinstance(action, actions.Attack):
            targets = tuple(replace(each, rolls=faces(int(each.who))) for each in action.targets)
            self._write(replace(action, targets=targets, seed=None))
        else:
            self._write(replace(action, rolls=faces(None), seed=None))

    def _write(self, action: actions.Action) -> None:
        if self.script is not None:
            self.script.append(action)
