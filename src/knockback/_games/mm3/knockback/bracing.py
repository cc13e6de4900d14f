"""M35-M37: what a brace gives, and when there cannot be one."""

from knockback._games.mm3.combat.state import exposure
from knockback._games.mm3.measures import half
from knockback._games.mm3.request import Brace, Character

_NOT_BOTH = "Nobody can brace and Defend in the same turn (M35)."
_TOUGHNESS: dict[Brace | None, int] = {"vulnerable": 2, "defenseless": 5}


def _holds(sheet: Character) -> bool:
    """M37: a brace on someone who is already incapacitated counts for nothing."""
    return sheet.brace is not None and "incapacitated" not in sheet.conditions


def braced_mass(sheet: Character) -> int:
    """M36: the Mass ranks that a brace adds."""
    return half(sheet.strength) if _holds(sheet) else 0


def braced_toughness(sheet: Character) -> int:
    """M36, M37: the Toughness that a brace adds, against impacts too."""
    return _TOUGHNESS.get(sheet.brace, 0) if _holds(sheet) else 0


def bar_to_holding(sheet: Character, brace: Brace) -> str | None:
    """M35, M36: why the character cannot be braced like this at any time."""
    if sheet.defending:
        return _NOT_BOTH
    if brace == "defenseless" and not sheet.withstand_damage:
        return "A defenseless brace needs the Withstand Damage advantage (M36)."
    return None


def bar_to_defending(sheet: Character) -> str | None:
    return _NOT_BOTH if sheet.brace else None


def bar_to_starting(sheet: Character, brace: Brace) -> str | None:
    """M35, M37, M50: being vulnerable or defenseless counts only when the brace starts."""
    if exposed := exposure(sheet):
        return f"Nobody can brace while {exposed} (M35)."
    return bar_to_holding(sheet, brace)
