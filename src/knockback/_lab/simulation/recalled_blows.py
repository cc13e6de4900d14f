"""Remembering the blows that move nobody, which go the same way anywhere on the map."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, DieRolled, Moved, every, first
from knockback._engine.request import Sheet
from knockback._fight.action_types import Target
from knockback._fight.rulings.action_dice import ActionDice
from knockback._fight.rulings.blows import RuledBlow, ruled_blow
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState
from knockback._games.rulings import declared
from knockback._lab.simulation.turn_cache import SeededDie, TurnCache

_MOST_KEPT = 6000


class Result(Struct, frozen=True):
    fight: FightState
    dice: list[DieRolled]
    moved: Moved | None = None


class _Standstill(Struct, frozen=True):
    target: Sheet
    dice: list[DieRolled]


class Blows:
    """For one variant. A recalled die stands for any face with the same outcome."""

    def __init__(self, most_kept: int = _MOST_KEPT) -> None:
        self._room = most_kept
        self._known: dict[Hashable, TurnCache[_Standstill]] = {}

    def land(self, fight: FightState, staging: Staging, target: Target, seed: int) -> Result:
        who, action = int(target.who), staging.action
        sheet, attacker = fight.combatants[who], fight.combatants[staging.attacker]
        case = (
            replace(attacker, at=None),
            replace(sheet, at=None),
            action.attack,
            staging.choices,
            len(action.targets),
        )
        if (known := self._known.get(case)) and (same := known.recall(seed)):
            return Result(fight.with_sheet(who, replace(same.target, at=sheet.at)), same.dice)
        hit = declared(staging.request(fight, who, target))
        dice_in_use = ActionDice(replace(action, targets=(target,), seed=seed), {})
        blow = ruled_blow(fight, who, hit.procedure, dice_in_use, who)
        assert isinstance(blow, RuledBlow)
        dice, moved = [die for _, die in dice_in_use.rolled], first(Moved, blow.rulings[0])
        if moved and moved.distance_ft:
            return Result(blow.fight, dice, moved)
        if self._room and hit.course.line and _is_the_same_anywhere(blow, sheet):
            self._room -= 1
            self._known.setdefault(case, TurnCache()).keep(
                [SeededDie(0, die) for die in dice], _Standstill(blow.fight.combatants[who], dice)
            )
        return Result(blow.fight, dice)


def _is_the_same_anywhere(blow: RuledBlow, before: Sheet) -> bool:
    """Whoever is aloft may fall, and what lies below depends on the place."""
    changed = {each.who.id for events in blow.rulings for each in every(Became, events)}
    return changed == {blow.who} and not before.altitude_ft
