"""One cell of a roster, read as the value of its column."""

import re
from contextlib import suppress

from knockback._engine.dice import parse_dice
from knockback._engine.readers import Cell, Reading
from knockback._errors import KnockbackError
from knockback._games.registry import Game
from knockback._importers.lengths import feet_in
from knockback._importers.roster.columns import Column, custom_of, is_length
from knockback._schema.checking import parse_json
from knockback._schema.fields import Field
from knockback._schema.typed import plain_text, read_value
from knockback._text.cells import unguarded
from knockback._text.names import quoted

_NO_VALUE = frozenset({"", "-", "--", "?", "n/a", "na", "none", "null", "nan"})
# #N/A, #REF!, #DIV/0! and their translations; LibreOffice's Err:502; a column too narrow to show.
_ERROR = re.compile(r"#(?:N/[ABD]|NV|[^\s\d].{1,14}[!?]|#+)|Err: ?\d{3}", re.IGNORECASE)
# Spreadsheets are told in these two ways that +4 is not a formula.
_TEXT_FORMULA = re.compile(r"""^(?:="([^"]*)"$|')""")
_MONTH = r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|a[uoûg]|se[pt]|o[ck]t|nov|d[eéi][cz])"
_DATE = re.compile(
    rf"""[0-9]{{1,2}} [-./\ ]{{1,2}} {_MONTH}[a-zû]{{0,6}}\.? (?:[-./\ ][0-9]{{2,4}})?
    | {_MONTH}[a-zû]{{0,6}} [-./\ ]{{1,2}} [0-9]{{1,2}} (?:,?[-./\ ][0-9]{{2,4}})?
    | (?: [0-9]{{1,2}}[-./][0-9]{{1,2}}[-./](?:19|20)?[0-9]{{2}}
        | (?:19|20)[0-9]{{2}}[-./][0-9]{{1,2}}[-./][0-9]{{1,2}} ) (?:[\ T][0-9:]{{4,8}})?""",
    re.VERBOSE | re.IGNORECASE,
)
_FOOTNOTE_MARKS = "*\N{DAGGER}\N{DOUBLE DAGGER} "
_REMARK = re.compile(r"([^(\[]+?)\*? ?[(\[][^()\[\]]*[)\]]")
_ACCOUNTANTS_MINUS = re.compile(r"\(([0-9]{1,5})\)|([0-9]{1,5})-")
_TWO_VALUES = re.compile(r"\+?([0-9]{1,3}) ?/ ?\+?([0-9]{1,3})")
_ROUND_THOUSANDS = re.compile(r"[1-9][0-9]?\.000")
_JSON = re.compile(r'[\[{]{1,2}"')
_LENGTH = re.compile(r"([0-9.,]+) ?([^0-9]*)")


def is_blank(cell: str, column: Column) -> bool:
    """Whether the cell gives nothing. Only a name can be "None" or a dash."""
    return not cell if column.field.kind == "text" else plain_text(cell).casefold() in _NO_VALUE


def is_error(cell: str) -> bool:
    """Whether the cell holds what a spreadsheet shows for a formula that failed."""
    return bool(_ERROR.fullmatch(cell))


def read_cell(text: str, column: Column, game: Game) -> Reading:
    """What a cell that is not blank says. Ranges are checked later, with the character."""
    field = column.field
    if field.kind == "text":
        return Reading({field.name: unguarded(text)})
    if field.kind == "spelled" and not column.indirect:
        text = unguarded(text)
        return Reading(
            {field.name: parse_json(text) if _JSON.match(text) else read_value(field, text)}
        )
    text = plain_text(_TEXT_FORMULA.sub(r"\1", text))
    if _DATE.fullmatch(text):
        raise KnockbackError(
            f"{quoted(text)} is a date, which a spreadsheet makes of a typed 6/4 or 1-6. "
            "Format the column as text, and type the value again."
        )
    try:
        return _read(text.rstrip(_FOOTNOTE_MARKS) or text, column, game)
    except KnockbackError:
        if shorter := _value_alone(text, field):
            with suppress(KnockbackError):
                reading = _read(shorter[0], column, game)
                return reading._replace(doubts=(*reading.doubts, *shorter[1]))
        raise


def _read(text: str, column: Column, game: Game) -> Reading:
    field, cell = column.field, Cell(text, column.unit)
    if reading := (column.indirect or custom_of(column, game)).read(cell):
        return reading
    if is_length(field):
        return Reading({field.name: _in_feet(cell, field)})
    value = read_value(field, text)
    if field.kind == "dice":
        parse_dice(value)
    if _ROUND_THOUSANDS.fullmatch(text) and value >= 1000:
        return Reading({field.name: value}, (f"The point in {field.label} was read as thousands",))
    return Reading({field.name: value})


def _value_alone(text: str, field: Field) -> tuple[str, tuple[str, ...]] | None:
    """The value in `15 (leather)`, `8/4`, `(1)` or `Rank 8`, and the doubt that this leaves."""
    if remark := _REMARK.fullmatch(text):
        return remark[1], (f"A remark in brackets under {field.label} was passed over",)
    if negative := _ACCOUNTANTS_MINUS.fullmatch(text):
        doubt = f"A number such as (1) or 1- under {field.label} was read as negative"
        return f"-{negative[1] or negative[2]}", (doubt,)
    pair = _TWO_VALUES.fullmatch(text.rstrip(_FOOTNOTE_MARKS))
    if pair and int(pair[1]) >= int(pair[2]):  # The other order could mean anything.
        return pair[1], (f"Of two values of {field.label}, the first was taken",)
    labels = {word.casefold() for word in (field.name, field.label, *field.short, "rank", "ranks")}
    words = [word for word in text.split() if word.casefold() not in labels]
    return (words[0], ()) if len(words) == 1 and words[0] != text else None


def _in_feet(cell: Cell, field: Field) -> float:
    match = _LENGTH.fullmatch(cell.text)
    unit = (match and match[2]) or cell.unit or "ft"
    if not match or not (feet := feet_in(unit)):
        shown = f"{cell.text} {cell.unit}" if match and not match[2] else cell.text
        raise KnockbackError(f"{quoted(shown)} is not a length. Write one like 10, 10 ft or 3 m.")
    amount: float = read_value(field, match[1])
    return amount if feet == 1 else round(amount * feet, 2)
