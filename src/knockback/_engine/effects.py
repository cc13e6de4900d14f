"""A condition is the sum of its causes, so that ending one cause never ends another."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, filterfalse
from typing import Any, TypeVar

from msgspec.structs import replace

from knockback._engine.request import EFFECT_LIMIT, Effect, Sheet, Until
from knockback._errors import KnockbackError

S = TypeVar("S", bound=Sheet)

CARRYING = "carrying"
"""The cause of having a prop in one's hands, in any game."""


def with_effects(sheet: S, effects: Iterable[Effect]) -> S:
    effects = tuple(effects)
    names = {name for each in effects for name in each.conditions}
    return replace(sheet, effects=effects, conditions=sheet.conditions_from(names))


def as_typed(sheet: S) -> S:
    """With its effects brought into line with conditions that were typed, or sent in a request."""
    if not (sheet.conditions or sheet.effects):
        return sheet
    caused = {name for each in sheet.effects for name in each.conditions}
    shown = sheet.conditions_from(caused)
    if shown == sheet.conditions and caused.issuperset(shown):
        return sheet
    cleared = {*shown} - {*sheet.conditions}
    new = (sheet.effect_type(conditions=(name,)) for name in sorted({*sheet.conditions} - caused))
    return with_effects(sheet, (*_less(sheet.effects, cleared), *new))


def imposed(sheet: S, effect: Effect) -> S:
    if effect in sheet.effects:
        return sheet
    if len(sheet.effects) >= EFFECT_LIMIT:
        raise KnockbackError(f"A combatant has at most {EFFECT_LIMIT:,} effects. Clear some.")
    return with_effects(sheet, (*sheet.effects, effect))


def marked(sheet: S, condition: str, secret: bool = False) -> S:
    """With a condition that needs no telling, such as prone."""
    return imposed(sheet, sheet.effect_type(conditions=(condition,), secret=secret))


def ended(sheet: S, is_over: Callable[[Any], bool]) -> S:
    if not any(map(is_over, sheet.effects)):
        return sheet
    return with_effects(sheet, filterfalse(is_over, sheet.effects))


def without(sheet: S, *conditions: str, among: Callable[[Any], bool] = lambda each: True) -> S:
    """Rid of these conditions, whatever caused them; or only as caused by some effects."""
    had = chain(sheet.conditions, *[each.conditions for each in sheet.effects])
    if {*conditions}.isdisjoint(had):
        return sheet
    effects = as_typed(sheet).effects
    left = (_less([each], conditions) if among(each) else [each] for each in effects)
    return with_effects(sheet, chain.from_iterable(left))


def _less(effects: Iterable[Effect], conditions: Collection[str]) -> Iterator[Effect]:
    for each in effects:
        left = tuple(name for name in each.conditions if name not in conditions)
        if left == each.conditions:
            yield each
        elif left and not each.is_indivisible:
            yield replace(each, conditions=left)


def floored_by(sheet: S, condition: str) -> S:
    """Whoever has that condition is prone, and stays so after it. It is as secret as its cause."""
    if condition in sheet.conditions:
        causes = (each for each in sheet.effects if condition in each.conditions)
        sheet = marked(sheet, "prone", all(each.secret for each in causes))
    if "prone" in sheet.conditions and any("airborne" in each.conditions for each in sheet.effects):
        sheet = without(sheet, "airborne") if "prone" in openly(sheet).conditions else sheet
    return sheet


def postured(sheet: S, prone: bool, airborne: bool, is_new: bool) -> S:
    """At the end of a hit. A posture that `is_new` is seen by all, whatever was secret before."""
    if not prone:
        sheet = without(sheet, "prone") if "prone" in sheet.conditions else sheet
    elif is_new or "prone" not in sheet.conditions:
        sheet = marked(sheet, "prone")
    if airborne and not prone:
        return sheet if "airborne" in sheet.conditions else marked(sheet, "airborne")
    return without(sheet, "airborne") if is_new or prone else sheet


def openly(sheet: S) -> S:
    """As the players see it: a secret effect does not exist."""
    return ended(sheet, lambda each: each.secret)


def through_next_turn(who: int | None) -> Until | None:
    """Until the end of someone's next turn. Outside a fight, nobody has one."""
    return None if who is None else Until(who, "end", turns=1)
