"""Knockback's own character files: TOML or JSON, with the names that a request uses."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from knockback._engine.dice import parse_dice
from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import Game
from knockback._importers.cast import check_cast_size, only_of
from knockback._importers.documents import read_document
from knockback._importers.which_game import game_called, game_shown
from knockback._schema.checking import checked
from knockback._schema.fields import fields_of
from knockback._schema.typed import plain_key, read_value, read_values
from knockback._text.names import quoted


def read_character(data: bytes, game: str) -> Sheet:
    """The one character in a TOML or JSON file."""
    document = read_document(data)
    wanted = game_called(game)
    characters = only_of(wanted, Found(characters_in(document, wanted))).characters
    if len(characters) > 1:
        raise KnockbackError(
            f"This file holds {len(characters):,} characters, and one is needed. "
            "Import it, and then give the character's name."
        )
    return characters[0]


def characters_in(document: object, wanted: Game | None) -> tuple[Sheet, ...]:
    """The characters of a document: one, a list, or an import's report.

    `wanted` is the game of those that name none.
    """
    path = ""
    if isinstance(document, Mapping) and "characters" in document:
        if "game" in document:
            wanted = game_called(document["game"])
        document, path = document["characters"], "characters"
    if not document:
        raise KnockbackError("This file holds no character. Give at least a name and a trait.")
    if not isinstance(document, list):
        return (_character(document, wanted, path),)
    check_cast_size(len(document))
    return tuple(
        _character(entry, wanted, f"{path or 'characters'}[{index}]")
        for index, entry in enumerate(document)
    )


def _character(entry: object, wanted: Game | None, path: str) -> Sheet:
    if not isinstance(entry, Mapping):
        raise KnockbackError(
            f'{path or "A character"} must be an object such as {{"name": "Boiler Man"}}.',
            path or None,
        )
    values = _with_plain_keys(entry)
    if "game" in values:
        game = game_called(values["game"])
    else:
        game = game_shown(lambda each: values.keys() & fields_of(each.character), wanted)
    prefix = f"{path}." if path else ""
    if isinstance(attacks := values.get("attacks"), list):
        values["attacks"] = [
            _typed(game.attack, attack, f"{prefix}attacks[{index}].")
            for index, attack in enumerate(attacks)
        ]
    return checked(
        _typed(game.character, values | {"game": game.name}, prefix), game.character, path
    )


def _with_plain_keys(entry: Mapping[str, Any]) -> dict[str, Any]:
    values = {}
    for key, value in entry.items():
        if (name := plain_key(key)) in values:
            raise KnockbackError(f"{quoted(name)} is given twice. Remove one of them.")
        values[name] = value
    return values


def _typed(struct: type[Struct], entry: Any, prefix: str) -> Any:
    """`entry` with its texts read as values. What is no object is left for `checked` to name."""
    if not isinstance(entry, Mapping):
        return entry
    values = read_values(struct, entry, prefix)
    for name, field in fields_of(struct).items():
        match field.kind, values.get(name):
            case "dice", str(expression):
                parse_dice(expression, prefix + name)
            case "spelled", [*entries] if field.default == ():
                values[name] = [
                    part
                    for each in entries
                    for part in (read_value(field, each) if isinstance(each, str) else [each])
                ]
            case "integer" | "dice", float(number) if number.is_integer():
                values[name] = int(number)
    return values
