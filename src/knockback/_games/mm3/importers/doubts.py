"""What is asked of the GM whatever the source: a number that is ruled out, or that has no unit."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import Any

from knockback._engine.accounts import Choice, SheetQuestion
from knockback._errors import KnockbackError
from knockback._games.mm3.measures import HIGHEST_MASS_RANK, mass_of_weight
from knockback._text.names import quoted


def contradictions(
    values: Mapping[str, Any], stamina: int | None, asked: Container[str]
) -> Iterator[SheetQuestion]:
    """Toughness is Stamina, Defensive Roll and Protection, and only what it has is Impervious."""
    if (toughness := values.get("toughness")) is None or "toughness" in asked:
        return
    roll, impervious = values.get("defensive_roll", 0), values.get("impervious", 0)
    beside = f"Toughness {toughness}" + (f" with Stamina {stamina}" if stamina else "")
    if stamina and stamina > toughness:
        yield SheetQuestion("toughness", f"{beside} is too low. What is Toughness?")
    elif roll and roll > toughness - (stamina or 0):
        text = f"Defensive Roll {roll} does not fit in {beside}. What is Defensive Roll?"
        yield SheetQuestion("defensive_roll", text)
    if impervious > max(0, toughness):
        text = f"Impervious {impervious} is more than Toughness {toughness}. What is Impervious?"
        yield SheetQuestion("impervious", text)


def bare_weight(number: str) -> SheetQuestion:
    """The question that a Mass or a weight with no unit is. Its first choice is pounds."""
    masses = {"lb": mass_of_weight(f"{number} lb")}
    with suppress(KnockbackError):
        masses["kg"] = mass_of_weight(f"{number} kg")
    if number.isdecimal() and int(number) <= HIGHEST_MASS_RANK:
        masses["rank"] = int(number)
    choices = tuple(Choice(unit, f"Mass {mass}", {"mass": mass}) for unit, mass in masses.items())
    return SheetQuestion("mass", f"The Mass or weight {quoted(number)} has no unit.", choices)
