"""Doing things in a simulated fight: by the code of a real one, but with no word said."""

from msgspec.structs import replace

from knockback._engine.events import DieRolled, Moved
from knockback._engine.fight_rules import Situation
from knockback._fight import action_types
from knockback._fight.actions.dispatch import play_all, settled
from knockback._fight.actions.turns import Passing
from knockback._fight.board.placing import placed
from knockback._fight.rulings.action_dice import ActionDice
from knockback._fight.rulings.applying import applied
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._lab.simulation.recalled_blows import Blows
from knockback._lab.simulation.turn_cache import SeededDie
from knockback._space.line import Point

SEEDS_A_TURN = 256
"""Each target of an attack takes one. The last two are for a manoeuvre and for the turn's end."""


class TurnTaker:
    """One turn. Given a `script`, it writes there the actions that do the same in a real fight."""

    def __init__(
        self, fight: FightState, seed: int, blows: Blows, script: list[action_types.Action] | None
    ) -> None:
        assert fight.turns.current is not None
        self.fight, self.who, self.script = fight, fight.turns.current, script
        self.dice: list[SeededDie] = []
        self._seed, self._blows = seed, blows

    def change(self, action: action_types.Edit | action_types.EditWalls) -> None:
        self.fight = play_all(self.fight, action).fight
        self._write(action)

    def move(self, corners: list[Point]) -> None:
        """One move action, shown leg by leg."""
        self.fight = placed(self.fight, self.who, corners[-1])
        for leg, to in enumerate(corners if self.script is not None else ()):
            self._write(action_types.Move(who=self.who, to=to, free=leg > 0))

    def manoeuvre(self, name: str) -> None:
        fight = self.fight
        action = action_types.MakeManoeuvre(
            who=self.who, name=name, seed=self._seed + SEEDS_A_TURN - 2
        )
        now = Situation(fight.combatants[self.who], None, fight.combatants, fight.options)
        dice_in_use = ActionDice(action, {})
        events = dice_in_use.play(fight, fight.rules.manoeuvres[name].make(now))
        assert isinstance(events, list)
        self.fight = settled(applied(fight, events))
        self._note(action, dice_in_use)

    def attack(self, staging: Staging) -> dict[int, Moved]:
        """Returns how each target was moved, if it was."""
        action, moves, rolls = staging.action, {}, {}
        for who, target in staging.targets(self.fight):
            offset = action.targets.index(target)
            result = self._blows.land(self.fight, staging, target, self._seed + offset)
            self.fight, rolls[target.who] = result.fight, result.dice
            self.dice += [SeededDie(offset, die) for die in result.dice]
            if result.moved:
                moves[who] = result.moved
        self.fight = settled(self.fight)
        if self.script is not None:
            targets = (replace(each, rolls=_faces(rolls[each.who])) for each in action.targets)
            self.script.append(replace(action, targets=tuple(targets)))
        return moves

    def end_turn(self) -> None:
        action = action_types.NextTurn(seed=self._seed + SEEDS_A_TURN - 1)
        passing, dice_in_use = Passing(self.fight), ActionDice(action, {})
        passing.end_turn(dice_in_use)
        passing.begin_next()
        self.fight = settled(passing.fight)
        self._note(action, dice_in_use)

    def _note(
        self, action: action_types.MakeManoeuvre | action_types.NextTurn, dice_in_use: ActionDice
    ) -> None:
        dice = [die for _, die in dice_in_use.rolled]
        self.dice += [SeededDie((action.seed or 0) - self._seed, die) for die in dice]
        if self.script is not None:
            self.script.append(replace(action, rolls=_faces(dice), seed=None))

    def _write(self, action: action_types.Action) -> None:
        if self.script is not None:
            self.script.append(action)


def _faces(dice: list[DieRolled]) -> dict[str, int]:
    """They stand in for the seed, which is too long a number for a browser."""
    return {die.question.key: die.rolled.face for die in dice}
