"""Telling when a fight can no longer be decided, and why."""

from math import dist
from typing import Literal

from knockback._fight.board.distances import stride_ft
from knockback._games.registry import rested
from knockback._lab.simulation.choose_attack import Judge
from knockback._lab.simulation.experiment import ROUND_LIMIT
from knockback._lab.simulation.tactics import Tactics
from knockback._lab.simulation.turn import TurnTaker

DrawReason = Literal["cannot_hurt", "cannot_reach", "too_far", "too_long", "all_out"]

Outlook = Literal["fighting", "closing", "wandering", "cannot_hurt", "cannot_reach", "too_far"]
"""What a turn shows. The `wandering` can hurt nobody, but may yet walk into someone's reach."""

_HOPELESS_ROUNDS = 3
_ROUNDS_APART = 20  # with no attack, for distance to be why time ran out
_OBSTACLES: tuple[DrawReason, ...] = ("too_far", "cannot_reach")
_MOVES_A_TURN = 2
_NEAR_FT = 300


def outlook_of(actor: TurnTaker, tactics: Tactics, judge: Judge) -> Outlook:
    """Once it has played, and before its turn ends."""
    intent, fight, who = tactics.intent, actor.fight, actor.who
    if intent and intent.can_hurt:
        if not intent.way:
            return "fighting"
        sheet, foe = fight.combatants[who], fight.combatants[intent.foe]
        assert sheet.at
        if (gap_ft := dist(sheet.at, intent.goal.at) - intent.goal.reach_ft) < _NEAR_FT:
            return "closing"
        a_move_ft = sum(stride_ft(fight, rested(each)) for each in (sheet, foe))
        return "too_far" if gap_ft > a_move_ft * _MOVES_A_TURN * ROUND_LIMIT else "closing"
    if not any(judge.can_hurt(who, foe) for foe in tactics.foes()):
        return "wandering" if tactics.actions_on_foot else "cannot_hurt"
    sheet = fight.combatants[who]
    may_recover = any(each.until for each in sheet.effects) or (
        fight.rules.at_turn_end(sheet, fight.options, 1) is not None
    )
    return "closing" if tactics.actions_on_foot or may_recover else "cannot_reach"


class Referee:
    """It counts one fight's rounds. `seen` takes each turn's outlook."""

    __slots__ = ("_fought_in", "_hoped_in", "round", "seen")

    def __init__(self) -> None:
        self.round, self._fought_in, self._hoped_in = 1, 0, 0
        self.seen: set[Outlook | None] = set()

    def end_round(self) -> DrawReason | None:
        """Why the fight is a draw, if it now is."""
        seen, now = self.seen, self.round
        if "fighting" in seen:
            self._fought_in = self._hoped_in = now
        elif "closing" in seen or {"cannot_reach", "wandering"} <= seen:
            self._hoped_in = now
        elif now - self._hoped_in >= _HOPELESS_ROUNDS:
            return next((why for why in _OBSTACLES if why in seen), "cannot_hurt")
        if now == ROUND_LIMIT:
            return "too_far" if now - self._fought_in >= _ROUNDS_APART else "too_long"
        seen.clear()
        self.round += 1
        return None
