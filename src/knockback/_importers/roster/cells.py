"""One cell of a roster, read as the value of its column."""

import re
from contextlib import suppress
from typing import Any

from knockback._engine.dice import parse_dice
from knockback._errors import KnockbackError
from knockback._games.mm3.request import Character
from knockback._games.mm3.tables import mass_of_weight
from knockback._importers.character_file import HAS_UNIT
from knockback._importers.roster.columns import Column
from knockback._schema.fields import fields_of
from knockback._schema.typed import read_value
from knockback._text.cells import unguarded

GUESSED_WEIGHT_UNIT = "lb"

_NO_VALUE = frozenset({"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null"})
_TWO_VALUES = re.compile(r"\+?([0-9]{1,2}) ?/ ?\+?([0-9]{1,2})\*?")
_RANK = re.compile(r"[0-9]{1,2}")
_A_FLAG = fields_of(Character)["can_fly"]
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def is_blank(cell: str, column: Column) -> bool:
    """Whether the cell gives nothing. Only a name can be "None" or a dash."""
    return not cell if column.field.kind == "text" else cell.casefold() in _NO_VALUE


def lacks_unit(cell: str, column: Column) -> bool:
    """Whether this is a weight of which neither the cell nor its heading gives the unit."""
    return column.weight_unit == "" and not HAS_UNIT.search(cell)


def read_cell(cell: str, column: Column) -> Any:
    """The value in a cell that is not blank. Its range is checked later, with the character."""
    field = column.field
    if field.kind == "text":
        return unguarded(cell)
    # Spreadsheets are told in these two ways that +4 is not a formula.
    cell = _TEXT_FORMULA.sub(r"\1", cell).removeprefix("'")
    if field.name == "mass" and HAS_UNIT.search(cell):
        return mass_of_weight(cell)
    if column.weight_unit is not None:
        return mass_of_weight(f"{cell} {column.weight_unit or GUESSED_WEIGHT_UNIT}")
    if (customary := _customary(cell, field.name)) is not None:
        return customary
    value = read_value(field, cell)
    if field.kind == "dice":
        parse_dice(value)
    return value


def _customary(cell: str, field: str) -> int | None:
    """What a stat block would print, where the column asks for something plainer."""
    if field == "toughness" and (pair := _TWO_VALUES.fullmatch(cell)):
        # The full value comes first. The other order could mean anything.
        return int(pair[1]) if int(pair[1]) >= int(pair[2]) else None
    if field == "can_fly" and _RANK.fullmatch(cell):
        return int(cell) > 0
    if field == "wall_crawling":
        with suppress(KnockbackError):
            return int(read_value(_A_FLAG, cell))
    return None
