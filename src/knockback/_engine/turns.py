"""What a fight needs to know of a game, beyond single hits."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Need, Step
from knockback._engine.dice import Dice
from knockback._engine.request import Sheet
from knockback._engine.rolls import Rolls

Cost = Literal["standard", "move", "free"]


class Done(Struct, frozen=True):
    """A manoeuvre that was made. `deed` follows the character's name: "stands up"."""

    sheet: Sheet
    deed: str
    cost: Cost
    steps: tuple[Step, ...] = ()
    ends_turn: bool = False


class Manoeuvre(Struct, frozen=True):
    """An action other than an attack. `bar` gives the rule that forbids it, if one does."""

    label: str
    make: Callable[[Any, Rolls], Done | Need]
    bar: Callable[[Any], str | None] = lambda sheet: None
    offered: Callable[[Any], bool] = lambda sheet: True


class Struck(Struct, frozen=True):
    """A combatant after someone was thrown into it. `harm` follows "is": "bruised"."""

    sheet: Sheet
    harm: str
    steps: list[Step]
    renewed: tuple[str, ...] = ()


class TurnRules(Struct, frozen=True, kw_only=True):
    """Each function takes that game's own character, request or answer."""

    rule: str
    initiative_die: Dice
    initiative_bonus: Callable[[Any], int]
    tie_break: Callable[[Any], tuple[int, ...]]
    manoeuvres: Mapping[str, Manoeuvre]
    tidied: Callable[[Any], Sheet]
    recovered: Callable[[Any], Sheet]
    is_out: Callable[[Any], bool]
    health: Callable[[Any], str | None]
    hurt_bystander: Callable[[Any, Any, int, Rolls], Struck | Need | None]
    """Takes a request with the bystander as its target, the impact, and that impact's number."""
    entering: Callable[[Any], Sheet] = lambda sheet: sheet
    stance: Callable[[Any], str | None] = lambda sheet: None
    relaxed: Callable[[Any], Sheet] = lambda sheet: sheet
    """The sheet without the stance that lasts until its next turn starts."""
    fleeting: tuple[str, ...] = ()
    """Conditions that last until the end of the next turn."""
    renewed: Callable[[Any], tuple[str, ...]] = lambda answer: ()
    """The fleeting conditions that a ruling brought on afresh."""
    knockdown: Callable[[Any], bool | None] = lambda answer: None
    """Whether a ruling's knockdown was taken; None where none was open."""
    overspent: Callable[[Any, tuple[Cost, ...]], str | None] = lambda sheet, spent: None
    obstacle_toughness: Callable[[Any], int | None] = lambda sheet: None


def is_prone(sheet: Sheet) -> bool:
    return "prone" in sheet.conditions


def bar_to_rising(sheet: Sheet) -> str | None:
    return None if is_prone(sheet) else "Only the prone can stand up."


def without(sheet: Sheet, *conditions: str) -> Sheet:
    return replace(
        sheet, conditions=tuple(each for each in sheet.conditions if each not in conditions)
    )
