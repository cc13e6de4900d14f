"""M66: lifting a prop, and throwing or swinging it."""

from typing import Any

from msgspec.structs import replace

from knockback._engine.fight_rules import Situation
from knockback._engine.people import sentence
from knockback._engine.procedures import Procedure
from knockback._engine.shared_manoeuvres import lift
from knockback._games.mm3.combat.effort import strained
from knockback._games.mm3.combat.ranges import feet_of_rank
from knockback._games.mm3.combat.ranks import strength_of
from knockback._games.mm3.request import Character, Choices
from knockback._schema.fields import COORDINATE_LIMIT_FT
from knockback._space.props import Prop


def bar_to_lifting(now: Situation[Character]) -> str | None:
    prop, strength = now.target, strength_of(now.sheet, now.choices)
    assert prop and prop.as_prop
    name = sentence(prop.name or "it")
    if prop.as_prop.anchored:
        return f"{name} is anchored. Hit it hard enough to break it loose first (M64)."
    if strength < prop.mass:
        return f"{name} is too heavy: Mass {prop.mass} needs that much Strength (M66)."
    if now.apart and now.apart.gap_ft >= now.sheet.reach_ft:
        return f"{name} is out of reach. Move next to it first (M66)."
    return None


def heave(now: Situation[Character]) -> Procedure[Any]:
    return lift(replace(now, sheet=strained(now.sheet, now.choices.extra_effort)))


def wielded(sheet: Character, prop: Prop, thrown: bool) -> dict[str, Any]:
    """Strength-based, with the bonus of the sheet's own such attack."""
    own = (each for each in sheet.attacks if each.strength_based and each.ranged == thrown)
    bonus = next((each.bonus for each in own if each.bonus is not None), None)
    if not thrown:
        return {"name": prop.name, "bonus": bonus}
    feet = min(feet_of_rank(strength_of(sheet, Choices()) - prop.mass), COORDINATE_LIMIT_FT)
    bonus = sheet.dexterity if bonus is None else bonus
    return {"name": prop.name, "bonus": bonus, "ranged": True, "range_ft": feet}
