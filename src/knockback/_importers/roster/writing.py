"""Characters as a roster that reads back to the same characters."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._importers.roster.cells import is_blank, read_cell
from knockback._importers.roster.columns import GAME_HEADING, Column, custom_of, heading_of
from knockback._schema.checking import checked
from knockback._schema.fields import fields_of
from knockback._text.cells import guarded
from knockback._text.units import plain_number


def write_roster(characters: Sequence[Sheet], delimiter: str = ",") -> str:
    """A row for each character. A rare trait has a column only if someone has it."""
    games = {game.character: game for game in GAMES.values()}
    rows: list[dict[str, str]] = []
    places: dict[str, tuple[int, int]] = {"Name": (0, -2), GAME_HEADING: (0, -1)}
    needed = set(places)
    for character in characters:
        game = games[type(character)]
        rows.append({GAME_HEADING: game.name})
        for column, value in _values(character, game):
            heading = heading_of(column, game)
            rows[-1][heading] = _cell(value, column, game)
            places.setdefault(heading, (column.attack or 0, len(places)))
            if value != column.field.default or not (column.field.rare or _is_label(column)):
                needed.add(heading)
    text = io.StringIO()
    writer = csv.DictWriter(
        text,
        sorted(needed, key=places.__getitem__),
        extrasaction="ignore",
        delimiter=delimiter,
        lineterminator="\n",
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _values(character: Sheet, game: Game) -> Iterator[tuple[Column, Any]]:
    for name, field in fields_of(game.character).items():
        yield Column(field), getattr(character, name)
    for number, attack in enumerate(character.attacks, start=1):
        for name, field in fields_of(game.attack).items():
            yield Column(field, number), getattr(attack, name)


def _is_label(column: Column) -> bool:
    return column.field.kind == "text"


def _cell(value: Any, column: Column, game: Game) -> str:
    if value and (spelling := column.field.spelling) and spelling.write:
        text = guarded(spelling.write(value))
        # A short text cannot say everything, such as a reminder that holds its own separator.
        return text if _reads_as(value, text, column, game) else msgspec.json.encode(value).decode()
    return custom_of(column, game).write(value) or _plain(value)


def _reads_as(value: Any, text: str, column: Column, game: Game) -> bool:
    try:
        values = read_cell(text.strip(), column, game).values
        part = checked(values, game.attack if column.attack else game.character)
    except KnockbackError:
        return False
    return not is_blank(text, column) and bool(getattr(part, column.field.name) == value)


def _plain(value: Any) -> str:
    match value:
        case None | dict():
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return str(plain_number(value))
        case tuple():
            return " ".join(value)
    return guarded(value)
