"""The causes that a sheet's conditions can have, and the words for each."""

from knockback._engine.effects import ended
from knockback._games.mm3.request import Character, Effect
from knockback._text.names import printable

_EFFORTS = {
    "action": "one more action",
    "bonus": "+2 on a check",
    "strength": "+1 Strength",
    "power": "+1 rank",
}


def of_cause(sheet: Character, cause: str) -> list[Effect]:
    return [each for each in sheet.effects if each.cause == cause]


def let_go(sheet: Character, of: int | None = None) -> Character:
    """M57: out of the hold of that combatant, or out of all holds at either end."""
    if of is None:
        return ended(sheet, lambda each: each.cause in ("held", "holding"))
    return ended(sheet, lambda each: each.cause == "held" and each.by == of)


def effort_of(sheet: Character) -> tuple[str, str | None] | None:
    """M62: the extra effort made since its turn began, and the attack that it went into."""
    for each in sheet.effects:
        if each.cause.startswith("effort_"):
            return each.cause.removeprefix("effort_"), each.name
    return None


def describe(effect: Effect, other: str) -> tuple[str, str]:
    name = printable(effect.name or "an Affliction")
    match effect.cause:
        case "damage":
            return "", "from damage"
        case "affliction":
            source = f"from {name}" + f" ({other})" * bool(other)
            return name, source + ", until shaken off" * (effect.until is None)
        case "held":
            return "", f"held by {other or 'something'}"
        case "holding":
            return "", f"holding {other or 'something'}"
        case "feint" | "demoralize":
            return "feinted", f"by {other}" * bool(other)
        case "aid_attack" | "aid_defense":
            gain = f"+{effect.rank} {effect.cause.removeprefix('aid_')}"
            return gain, f"aided by {other or 'something'}"
    effort = _EFFORTS.get(effect.cause.removeprefix("effort_"))
    return ("extra effort", f"{effort}; fatigue as the next turn starts") if effort else ("", "")
