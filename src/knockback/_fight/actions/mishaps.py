"""Harm with no attacker: damage from a trap, say, and falls."""

from typing import Any

from msgspec.structs import replace

from knockback._engine.dice import parse_dice
from knockback._engine.events import DieRolled, every
from knockback._engine.people import GM
from knockback._engine.procedures import Procedure, Stateless
from knockback._engine.questions import Ask, Total
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.board.placing import less
from knockback._fight.log import Outcome
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion, Waiting
from knockback._fight.rulings.blows import ruled_blow, spot_of
from knockback._fight.rulings.staging import catcher_for
from knockback._fight.rulings.telling import entry_of
from knockback._fight.state import FightState
from knockback._text.units import plain_number


def take_damage(
    fight: FightState, action: action_types.TakeDamage, dice_in_use: ActionDice
) -> Outcome | Waiting:
    who, dice = fight.find(action.who), parse_dice(action.amount, "amount")
    if dice.high < 0:
        raise KnockbackError("Damage is 0 or more. To heal, change the counter instead.", "amount")
    amount = dice.low
    if dice.sides:
        ask = Ask[Stateless](
            Total("damage", GM, ("damage for ", fight.person(who)), dice), lambda total: Stateless()
        )
        if isinstance(
            events := dice_in_use.play(fight, Procedure(Stateless(), [lambda *_: ask])),
            OpenQuestion,
        ):
            return Waiting([events])
        amount = every(DieRolled, events)[0].rolled.face
    harm = fight.rules.harm(
        fight.combatants[who], max(0, amount), fight.system.harm_roll, fight.options
    )
    return _befallen(fight, who, harm, dice_in_use, catcher_for(fight, who, action.catcher))


def fall(
    fight: FightState, action: action_types.Fall, dice_in_use: ActionDice
) -> Outcome | Waiting:
    who = fight.find(action.who)
    if not (height_ft := action.height_ft or fall_at_hand_ft(fight, who)):
        raise KnockbackError(
            f"{fight.name_of(who)} is on the ground. Say how far the fall is.", "height_ft"
        )
    spot, catcher = (
        spot_of(fight, who, plain_number(height_ft)),
        catcher_for(fight, who, action.catcher),
    )
    spot = replace(spot, terrain=action.onto or spot.terrain)
    fight = replace(
        fight, memory=replace(fight.memory, stepped_off_ft=less(fight.memory.stepped_off_ft, who))
    )
    return _befallen(
        fight,
        who,
        fight.rules.fall(fight.combatants[who], spot, fight.options, catcher, 1),
        dice_in_use,
    )


def fall_at_hand_ft(fight: FightState, who: int) -> float:
    return fight.combatants[who].altitude_ft + fight.memory.stepped_off_ft.get(who, 0)


def _befallen(
    fight: FightState,
    who: int,
    procedure: Procedure[Any],
    dice_in_use: ActionDice,
    catcher: Sheet | None = None,
) -> Outcome | Waiting:
    if isinstance(
        blow := ruled_blow(fight, who, procedure, dice_in_use, catcher=catcher), OpenQuestion
    ):
        return Waiting([blow])
    return Outcome(blow.fight, entry_of(fight, [blow]))
