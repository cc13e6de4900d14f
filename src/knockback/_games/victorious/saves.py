"""V3-V5 and V8-V10: the save against being thrown, and the landing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from knockback._engine.narration import Terms
from knockback._engine.questions import Ask, Check, Next
from knockback._games.victorious.request import Character, Request
from knockback._games.victorious.state import State, conditions_after

if TYPE_CHECKING:
    from knockback._games.victorious.story import Story

FEET_PER_POINT = 5


def challenge_base(prime: bool) -> int:
    """V5."""
    return 12 if prime else 18


def knocks_back(request: Request) -> bool:
    """V10."""
    return request.options.knockback and request.choices.knockback


def knockback_number(request: Request, damage_taken: int) -> int:
    """V3: 0 where there is none."""
    return max(0, damage_taken - request.target.knockback_invulnerability) * knocks_back(request)


def distance_of(number: int) -> int:
    """V4."""
    return FEET_PER_POINT * number


def save_terms(sheet: Character) -> Terms:
    return _bonus_terms(sheet.save_bonus, "Constitution", sheet.con_mod, sheet.level)


def landing_terms(sheet: Character) -> Terms:
    return _bonus_terms(sheet.landing_bonus, "Dexterity", sheet.dex_mod, sheet.level)


def _bonus_terms(total: int | None, attribute: str, modifier: int, level: int) -> Terms:
    """V5: a total typed from the sheet outranks our sum."""
    return {attribute: modifier, "level": level} if total is None else {"bonus": total}


def save_check(sheet: Character, number: int) -> Check:
    """V4."""
    bonus, dc = sum(save_terms(sheet).values()), challenge_base(sheet.con_prime) + number
    return Check("save", "target", "a Constitution save", bonus, dc)


def save(request: Request, story: Story, state: State) -> Next[State]:
    number = knockback_number(request, state.damage_taken)
    story.pushed(state.damage_taken, number)
    if not number:
        return replace(state, over=True)

    def rolled(saved: bool) -> State:
        after = replace(state, over=saved, distance_ft=0 if saved else distance_of(number))
        story.saved(check, number, after)
        return after

    check = save_check(request.target, number)
    return Ask(check, rolled)


def landing_check(request: Request) -> Check | None:
    """V8, V9: None for anyone with neither Acrobatics nor Flight."""
    sheet = request.target
    if not (sheet.acrobat or sheet.can_fly):
        return None
    dc = challenge_base(sheet.dex_prime) + request.options.landing_cl
    return Check("landing", "target", "Dexterity to land", sum(landing_terms(sheet).values()), dc)


def land(request: Request, story: Story, state: State) -> Next[State]:
    def ends(upright: bool) -> State:
        after = replace(state, prone=not upright, airborne=upright and request.target.can_fly)
        story.landed(check, down, after)
        return after

    down = "prone" in conditions_after(request.target, state)
    check = None if down else landing_check(request)
    return Ask(check, ends) if check else ends(upright=False)
