"""M52 and M57: conditions that last as long as their cause does."""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from knockback._games.mm3.conditions import Condition
from knockback._games.mm3.request import Character, Lingering


def owned(causes: Iterable[Lingering]) -> set[Condition]:
    return {name for each in causes for name in each.conditions}


def imposed(
    names: Iterable[Condition], present: Collection[Condition], causes: Iterable[Lingering]
) -> tuple[Condition, ...]:
    """Those that will end with a new cause.

    One that is there for another reason stays, as does prone.
    """
    shared = owned(causes)
    return tuple(
        name for name in names if name != "prone" and (name not in present or name in shared)
    )


def ended(sheet: Character, is_over: Callable[[Lingering], bool]) -> Character:
    """Without those causes, and without the conditions that nothing else keeps up."""
    going = [each for each in sheet.lingering if is_over(each)]
    if not going:
        return sheet
    staying = tuple(each for each in sheet.lingering if each not in going)
    lifted = owned(going) - owned(staying) - {each.text for each in sheet.reminders if each.imposes}
    conditions = tuple(name for name in sheet.conditions if name not in lifted)
    return replace(sheet, lingering=staying, conditions=conditions)


def let_go(sheet: Character, of: int | None = None) -> Character:
    """Out of its hold with that combatant, or out of all."""
    return ended(sheet, lambda each: each.kind != "affliction" and of in (None, each.other))


def partners(sheet: Character, kind: str) -> list[int]:
    """Whom it is "held" by, or is "holding"."""
    return [each.other for each in sheet.lingering if each.kind == kind and each.other is not None]


def relieved(sheet: Character, *names: str) -> Character:
    """Without those conditions, whatever caused them. A cause that is left with none is over."""
    left = (
        replace(each, conditions=tuple(name for name in each.conditions if name not in names))
        for each in sheet.lingering
    )
    lingering = (
        new for old, new in zip(sheet.lingering, left, strict=True) if new.conditions or new == old
    )
    conditions = tuple(name for name in sheet.conditions if name not in names)
    return replace(sheet, conditions=conditions, lingering=tuple(lingering))
