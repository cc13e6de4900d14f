"""M55 and M62: pushing past the sheet, and the fatigue that follows."""

from knockback._engine.effects import as_typed, ended, imposed, marked, without
from knockback._games.mm3.combat.causes import effort_of
from knockback._games.mm3.combat.ranks import damage_terms
from knockback._games.mm3.combat.state import settled_sheet
from knockback._games.mm3.conditions import Condition
from knockback._games.mm3.request import Attack, Character, Choices, Effect, Request
from knockback._schema.typed import plain_key

_FREE_SHIFT = 2
_FATIGUE: tuple[Condition, ...] = ("fatigued", "exhausted", "incapacitated")


def strained(sheet: Character, effort: str | None, attack: str | None = None) -> Character:
    if effort is None:
        return sheet
    name = attack if effort == "power" else None
    return imposed(as_typed(sheet), Effect(cause=f"effort_{effort}", name=name))


def bar_to_effort(sheet: Character) -> str | None:
    return "Extra effort is once a turn (M62)." if effort_of(sheet) else None


def tired(sheet: Character) -> Character:
    """As a turn starts: one level of fatigue for the extra effort of the last."""
    if not effort_of(sheet):
        return sheet
    level = 2 if "exhausted" in sheet.conditions else "fatigued" in sheet.conditions
    sheet = ended(sheet, lambda each: each.cause.startswith("effort_"))
    if level == 1:
        sheet = without(sheet, "fatigued", among=lambda each: each.cause == "plain")
    return settled_sheet(marked(sheet, _FATIGUE[level]))


def overreach(sheet: Character, attack: Attack, choices: Choices) -> str | None:
    """What is lowered cannot go below 0, nor what is raised more than double."""
    made = effort_of(sheet)
    is_lasting = made in (("strength", None), ("power", attack.name))
    if choices.extra_effort and made and not (is_lasting and made[0] == choices.extra_effort):
        return bar_to_effort(sheet)
    plain = Request(attacker=sheet, attack=attack)
    rank, guard = sum(damage_terms(plain).values()), min(sheet.dodge, sheet.parry)
    for shift, names, other in (
        (choices.power_attack, ("Accurate Attack", "Power Attack"), rank),
        (choices.all_out, ("Defensive Attack", "All-out Attack"), guard),
    ):
        name, most = names[shift > 0], max(0, min(attack.bonus or 0, other))
        if abs(shift) > _FREE_SHIFT and plain_key(name) not in sheet.combat_options:
            return f"Going past {_FREE_SHIFT} takes the {name} advantage (M55)."
        if abs(shift) > most:
            return f"{name} is at most {most} here: nothing goes below 0, or past double (M55)."
    return None
