"""Values as people type them, in a flag, a cell or a hand-written file: `+4`, `yes`, `Prone`."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._schema.fields import Field, fields_of
from knockback._text.names import quoted

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "-")
    | dict.fromkeys("\N{ZERO WIDTH SPACE}\N{VARIATION SELECTOR-16}", "")
    | {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # Full width.
)
_WHOLE = re.compile(r"([+-]?) ?(\d{1,30})(?:[.,]0{1,20})?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,.'\u2019 ])\d{3}(?:\1\d{3}){0,5}")
_DECIMAL = re.compile(r"[+-]?(?:\d{1,30}(?:,\d{1,2}|,\d{4,}|\.\d*)?|\.\d+)")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,20})?[eE][+-]\d\d?")
# A spreadsheet saves a tick box in the language that it is set to.
_TRUE = ("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_FALSE = ("false", "falsch", "faux", "falso", "onwaar")
_YES = frozenset({"yes", "y", "t", "x", "1", "on", "ja", "oui", "sí", "si", *"✓✔☑☒✅", *_TRUE})
_NO = frozenset({"no", "n", "f", "0", "off", "nein", "non", "-", "", *"☐❌", *_FALSE})
_NOTHING = frozenset({"", "-", "none", "null", "untrained", "n/a"})


def read_integer(text: str) -> int:
    """A whole number, with or without its sign."""
    match = _WHOLE.fullmatch(plain_text(text))
    if not match:
        raise KnockbackError(f"{quoted(text)} is not a whole number. Write one like 4, +4 or -1.")
    return int(match[1] + match[2])


def read_value(field: Field, text: str) -> Any:
    """Typed text as the value that `field` holds. Its range is checked later, with the Struct."""
    word = plain_text(text).casefold()
    if field.kind == "text":
        return text.strip() or field.default
    if field.nullable and word in _NOTHING:
        return None
    if field.kind == "spelled" and word in _NOTHING:
        return field.default
    if field.spelling and (value := field.spelling.read(text)) is not None:
        return value
    match field.kind:
        case "integer":
            return _read_large_integer(word, field) or read_integer(text)
        case "number":
            return _read_number(word)
        case "flag":
            return read_flag(word)
        case "dice":
            return read_integer(text) if _WHOLE.fullmatch(word) else word
        case "choices":
            return [each for each in re.split(r"[\s,;]+", word) if each not in _NOTHING]
    return word


def read_values(struct: type[Struct], data: Mapping[str, Any], path: str = "") -> dict[str, Any]:
    """`data` with its keys in plain form, and each text read as its field's kind of value."""
    fields, values = fields_of(struct), {}
    for key, value in data.items():
        name = plain_key(key)
        try:
            if name in fields and isinstance(value, str):
                value = read_value(fields[name], value)
        except KnockbackError as error:
            raise KnockbackError(f"{path}{name}: {error}", path + name) from None
        values[name] = value
    return values


def plain_key(key: str) -> str:
    """`Can fly` and `can-fly` as `can_fly`."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def plain_text(text: str) -> str:
    """With plain digits and signs, single spaces, and no exponent if it is a number."""
    return _without_exponent(" ".join(text.translate(_PLAIN_SIGNS).split()))


def _without_exponent(word: str) -> str:
    """`1.20E+01`, from a column in scientific format, as `12`."""
    return f"{float(word.replace(',', '.')):.15g}" if _SCIENTIFIC.fullmatch(word) else word


def _read_number(word: str) -> float:
    if not _DECIMAL.fullmatch(word):
        raise KnockbackError(f"{quoted(word)} is not a number. Write one like 5 or 7.5.")
    return float(word.replace(",", "."))


def _read_large_integer(word: str, field: Field) -> int | None:
    """`1,200` or `1.200`. But `8.000` is 8 with decimals, in a field that cannot hold 8,000."""
    if not (grouped := _THOUSANDS.fullmatch(word)):
        return None
    value = int(word.replace(grouped[1], ""))
    return None if _WHOLE.fullmatch(word) and field.high and abs(value) > field.high else value


def read_flag(text: str) -> bool:
    """Yes or no, as a word, a tick or a digit."""
    word = text.casefold()
    if word not in _YES and word not in _NO:
        raise KnockbackError(f"{quoted(word)} must be yes or no.")
    return word in _YES
