"""Doing things in a simulated fight: by the code of a real one, but with no word said."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Became, DieRolled
from knockback._engine.procedures import Procedure
from knockback._engine.request import BaseRequest
from knockback._fight import action_types
from knockback._fight.actions.attack import Attacked, decide_attack
from knockback._fight.actions.dispatch import carry_out_all, settled
from knockback._fight.actions.manoeuvres import decide_manoeuvre
from knockback._fight.actions.moving import decide_move
from knockback._fight.actions.spending import spend
from knockback._fight.actions.turn_change import TurnChange
from knockback._fight.actions.turns import pass_turn
from knockback._fight.rulings.action_dice import ActionDice, Waiting
from knockback._fight.rulings.applying import applied
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._lab.simulation.turn_cache import SeededDie
from knockback._space.line import Point

SEEDS_A_TURN = 256
"""Each target of an attack takes one. The last two are for a manoeuvre and for the turn's end."""


class TurnTaker:
    """One turn. Given a `script`, it writes there the actions that do the same in a real fight."""

    def __init__(
        self, fight: FightState, who: int, seed: int, script: list[action_types.Action] | None
    ) -> None:
        self.fight, self.who, self.script = fight, who, script
        self.dice: list[SeededDie] = []
        self._seed = self.attack_seed = seed

    def move(self, corners: list[Point]) -> None:
        """One move action, shown leg by leg."""
        self.fight = settled(self.fight, decide_move(self.fight, self.who, corners[-1]))
        for leg, to in enumerate(corners if self.script is not None else ()):
            self._write(action_types.Move(who=self.who, to=to, free=leg > 0))

    def manoeuvre(self, name: str) -> None:
        action = action_types.MakeManoeuvre(
            who=self.who, name=name, seed=self._seed + SEEDS_A_TURN - 2
        )
        done = decide_manoeuvre(self.fight, action, dice := ActionDice(action, {}))
        assert not isinstance(done, Waiting)
        self.fight = settled(self.fight, done[0].fight)
        self._note(action, dice)

    def attack(
        self, staging: Staging, recalled: Callable[[BaseRequest], Procedure[Any] | None]
    ) -> Attacked:
        action, used = staging.action, self.attack_seed - self._seed
        dice = ActionDice(replace(action, seed=self.attack_seed), {})
        done = decide_attack(self.fight, staging, dice, recalled)
        assert not isinstance(done, Waiting)
        self.fight = settled(self.fight, done.fight)
        offsets = {each.share: index for index, each in enumerate(action.targets, used)}
        self.dice += [SeededDie(offsets[who or 0], die) for who, die in dice.rolled]
        self.attack_seed += len(action.targets)
        if self.script is not None:
            targets = (
                replace(each, rolls=_faces([die for who, die in dice.rolled if who == each.share]))
                for each in action.targets
            )
            self.script.append(replace(action, targets=tuple(targets)))
        return done

    def attack_again(self, changes: list[Became], dice: list[SeededDie]) -> None:
        """A turn's only attack, which is known to leave its targets so, and to do no more."""
        after = spend(applied(self.fight, changes) if changes else self.fight, self.who, "standard")
        self.fight = settled(self.fight, after)
        self.dice += dice

    def end_turn(self) -> None:
        action = action_types.NextTurn(seed=self._seed + SEEDS_A_TURN - 1)
        pass_turn(change := TurnChange(self.fight), dice := ActionDice(action, {}))
        self.fight = settled(self.fight, change.fight)
        if dice.rolled or self.script is not None:
            self._note(action, dice)

    def change(self, action: action_types.Edit | action_types.EditWalls) -> None:
        self.fight = carry_out_all(self.fight, action).fight
        self._write(action)

    def _note(
        self, action: action_types.MakeManoeuvre | action_types.NextTurn, rolling: ActionDice
    ) -> None:
        dice = [die for _, die in rolling.rolled]
        self.dice += [SeededDie((action.seed or 0) - self._seed, die) for die in dice]
        if self.script is not None:
            self.script.append(replace(action, rolls=_faces(dice), seed=None))

    def _write(self, action: action_types.Action) -> None:
        if self.script is not None:
            self.script.append(action)


def _faces(dice: list[DieRolled]) -> dict[str, int]:
    """They stand in for the seed, which is too long a number for a browser."""
    return {die.question.key: die.rolled.face for die in dice}
