"""V1 and V2: the attack, and the damage that gets through."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from knockback._engine.dice import Dice, parse_dice
from knockback._engine.questions import Ask, Check, Next, Total
from knockback._games.victorious.request import Character, Request
from knockback._games.victorious.state import State

if TYPE_CHECKING:
    from knockback._games.victorious.story import Story


def attack_check(request: Request) -> Check | None:
    """V1: None where the attack simply hits."""
    if request.attack.bonus is None or request.choices.damage_taken is not None:
        return None
    bonus = request.attack.bonus + request.choices.attack_modifier
    return Check("attack", "attacker", "to hit", bonus, request.target.ac)


def attack(request: Request, story: Story, state: State) -> Next[State]:
    def landed(hit: bool) -> State:
        story.attacked(check, hit)
        return replace(state, hit=hit, over=not hit)

    check = attack_check(request)
    return Ask(check, landed) if check else landed(True)


def damage_dice(request: Request) -> Dice:
    """What is rolled for damage: nothing, where the table says what got through."""
    dice, given = parse_dice(request.attack.damage, "attack.damage"), request.choices.damage_taken
    return dice if given is None else parse_dice(given)


def damage_taken(sheet: Character, damage: int) -> int:
    """V2."""
    return max(0, damage - sheet.damage_reduction)


def gets_through(request: Request, damage: int) -> int:
    given = request.choices.damage_taken
    return damage_taken(request.target, damage) if given is None else given


def wound(request: Request, story: Story, state: State) -> Next[State]:
    def rolled(damage: int) -> State:
        after = replace(state, damage_taken=gets_through(request, damage))
        story.wounded(damage, after)
        return after

    dice = damage_dice(request)
    return (
        Ask(Total("damage", "attacker", "damage", dice), rolled) if dice.sides else rolled(dice.low)
    )
