"""V7 and V11: Victorious in a fight."""

from msgspec.structs import replace

from knockback._engine.dice import parse_dice
from knockback._engine.rolls import Rolls
from knockback._engine.turns import (
    Done,
    Manoeuvre,
    Struck,
    TurnRules,
    bar_to_rising,
    is_prone,
    without,
)
from knockback._games.victorious.answer import Impact
from knockback._games.victorious.damage import damage_taken
from knockback._games.victorious.request import Character, Request
from knockback._games.victorious.state import is_unconscious, sheet_after, state_of, tidied
from knockback._games.victorious.story import Story


def _hurt_bystander(request: Request, impact: Impact, number: int, rolls: Rolls) -> Struck | None:
    """V7: debris comes off hit points as any damage does, and throws nobody."""
    if impact.debris is None:
        return None
    sheet, story = request.target, Story(request, rolls)
    after = replace(state_of(sheet), damage_taken=damage_taken(sheet, impact.debris))
    story.wounded(impact.debris, after)
    harm = "hurt" if after.damage_taken else "unhurt"
    harm = "unconscious" if is_unconscious(sheet, after.damage_taken) else harm
    return Struck(sheet_after(sheet, after), harm, story.steps)


def _is_out(sheet: Character) -> bool:
    return is_unconscious(sheet, 0)


def _entering(sheet: Character) -> Character:
    """Recovery needs a full figure, and the one that a character arrives with is the best guess."""
    return replace(sheet, max_hp=sheet.hp) if sheet.max_hp is None else sheet


def _recovered(sheet: Character) -> Character:
    full = sheet.hp if sheet.hp is None or sheet.max_hp is None else max(sheet.hp, sheet.max_hp)
    return tidied(replace(sheet, hp=full, conditions=()))


TURNS = TurnRules(
    rule="V11",
    initiative_die=parse_dice("d10"),
    initiative_bonus=lambda sheet: sheet.initiative or 0,
    tie_break=lambda sheet: (sheet.dex_mod,),
    manoeuvres={
        "stand": Manoeuvre(
            "Stand up",
            lambda sheet, rolls: Done(without(sheet, "prone"), "stands up", "move"),
            lambda sheet: (
                "The unconscious stay prone (V9)." if _is_out(sheet) else bar_to_rising(sheet)
            ),
            is_prone,
        )
    },
    tidied=tidied,
    recovered=_recovered,
    is_out=_is_out,
    health=lambda sheet: None if sheet.hp is None else f"{sheet.hp} hp",
    hurt_bystander=_hurt_bystander,
    entering=_entering,
)
