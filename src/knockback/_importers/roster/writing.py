"""Characters as a roster that reads back to the same characters."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from knockback._engine.request import Sheet
from knockback._games.table import GAMES, Game
from knockback._importers.roster.columns import GAME_HEADING, Column, custom_of, heading_of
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
            rows[-1][heading] = custom_of(column, game).write(value) or _cell(value)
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


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return str(plain_number(value))
        case tuple():
            return " ".join(value)
    return guarded(value)
