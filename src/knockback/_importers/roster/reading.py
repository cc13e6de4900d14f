"""A table's rows as characters, with a report of all that was guessed or skipped."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.table import GAMES, Game
from knockback._importers.character_file import CHARACTER_LIMIT, check_cast_size
from knockback._importers.roster.cells import GUESSED_WEIGHT_UNIT, is_blank, lacks_unit, read_cell
from knockback._importers.roster.columns import Column, columns_of, is_game_heading
from knockback._importers.roster.table import COLUMN_LIMIT, Row, Table
from knockback._importers.which_game import game_called, game_shown, other_game
from knockback._schema.checking import checked
from knockback._schema.fields import Field, fields_of
from knockback._text.names import listed, quoted

_FAULT_LIMIT = 200
_EXAMPLES = 3
_SUMMARY_NAMES = frozenset({"total", "totals", "grand total", "sum", "average"})
_BONUS = re.compile(r"[+-]?[0-9]+")
_HIGHEST_LIKELY_MODIFIER = 7


def read_roster(table: Table, wanted: Game | None) -> Found:
    """The characters of a table. A row that cannot be read safely is named and left out."""
    rows = list(islice(table.rows(), CHARACTER_LIMIT + 1))
    check_cast_size(len(rows))
    reader = _Reader(table, wanted)
    characters = tuple(filter(None, map(reader.character, rows)))
    if not characters:
        raise reader.refusal("This roster has no character that can be read.")
    return Found(characters=characters, notes=reader.notes())


class _BadRowError(KnockbackError):
    """A fault that costs one row, and not the whole file."""


class _Reader:
    """Reads the rows under one header, and gathers what must be said about them."""

    def __init__(self, table: Table, wanted: Game | None) -> None:
        if not table.has_names:
            raise KnockbackError(
                f"The header in row {table.header.number} has no column of names. "
                'Give that column the heading "Name".'
            )
        if any(table.header.cells[COLUMN_LIMIT:]):
            raise KnockbackError(
                f"This roster has more than the limit of {COLUMN_LIMIT:,} columns. Remove some."
            )
        self.headings = table.header.cells[:COLUMN_LIMIT]
        self.has_several_columns = sum(map(bool, self.headings)) > 1
        self.columns = {name: columns_of(self.headings, game) for name, game in GAMES.items()}
        self.game_place = next(
            (place for place, heading in enumerate(self.headings) if is_game_heading(heading)), None
        )
        self.wanted = wanted
        self.usual_game = cache(lambda: game_shown(lambda game: self.columns[game.name], wanted))
        self.faults: list[str] = []
        self.skipped_places: set[int] = set()
        self.names_by_guess: defaultdict[str, list[str]] = defaultdict(list)

    def character(self, row: Row) -> Sheet | None:
        if len(self.faults) > _FAULT_LIMIT:
            raise self.refusal(f"This roster has more than {_FAULT_LIMIT} faults.")
        cells = {place: cell for place, cell in enumerate(row.cells) if cell}
        try:
            game = self._game_of(cells)
            return self._filled_in(row, cells, game)
        except _BadRowError as error:
            self.faults.append(f"{_row_title(row)} was left out. {error}")
            return None

    def refusal(self, verdict: str) -> KnockbackError:
        reasons = " ".join(self.faults[:_EXAMPLES]) or "Add a row for each under the header."
        return KnockbackError(f"{verdict} {reasons}")

    def notes(self) -> tuple[str, ...]:
        notes = [*self.faults]
        if self.skipped_places:
            skipped = listed(map(self._title, sorted(self.skipped_places)))
            notes.append(f"Columns that are unknown or repeated were skipped: {skipped}.")
        notes += (f"{guess}: {_some(names)}." for guess, names in self.names_by_guess.items())
        return tuple(notes)

    def _game_of(self, cells: dict[int, str]) -> Game:
        if self.game_place is None or self.game_place not in cells:
            self._refuse_remark([*cells.values()])
            return self.usual_game()
        try:
            game = game_called(cells[self.game_place])
        except KnockbackError as error:
            raise _BadRowError(error.message) from None
        if self.wanted and game is not self.wanted:
            raise other_game(game, self.wanted)
        return game

    def _refuse_remark(self, cells: list[str]) -> None:
        if len(cells) == 1 and self.has_several_columns:
            raise _BadRowError("It has only one cell, like a heading or a remark.")
        if cells[0].casefold().rstrip(":") in _SUMMARY_NAMES:
            raise _BadRowError("It is a summary.")

    def _filled_in(self, row: Row, cells: dict[int, str], game: Game) -> Sheet:
        traits: dict[str, Any] = {}
        attacks: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        guesses: list[str] = []
        for place, column in self._columns_in_use(cells, game):
            try:
                value = _checked_value(cells[place], column, game)
            except KnockbackError as error:
                self._blame(row, column, f"Column {self._title(place)}: {error}")
                continue
            (attacks[column.attack] if column.attack else traits)[column.field.name] = value
            guesses += _cell_guesses(cells[place], column, value)
        if "name" not in traits:
            raise _BadRowError("It has no name.")
        traits["attacks"] = [attacks[number] for number in sorted(attacks)]
        for guess in dict.fromkeys([*guesses, *_default_guesses(traits, game)]):
            self.names_by_guess[guess].append(traits["name"])
        return checked(traits, game.character)

    def _columns_in_use(self, cells: dict[int, str], game: Game) -> Iterator[tuple[int, Column]]:
        if max(cells) >= len(self.headings):
            raise _BadRowError(
                "It has more cells than the header. Put quotes round a cell that holds a separator."
            )
        columns = self.columns[game.name]
        self.skipped_places |= cells.keys() - columns.keys() - {self.game_place}
        in_use = {
            place: columns[place]
            for place, cell in cells.items()
            if place in columns and not is_blank(cell, columns[place])
        }
        for place, column in in_use.items():
            if column.weight_unit is not None and Column(column.field) in in_use.values():
                continue  # A Mass rank says more than a weight does.
            if column.attack and column.field.name == "name" and _BONUS.fullmatch(cells[place]):
                # With no column for the bonus, an Attack of +8 is not a name.
                bonus = Column(fields_of(game.attack)["bonus"], column.attack)
                yield place, column if bonus in columns.values() else bonus
            else:
                yield place, column

    def _blame(self, row: Row, column: Column, fault: str) -> None:
        """A character can do without a value that no ruling reads, but not without any other."""
        if column.field.role != "sheet":
            raise _BadRowError(fault)
        self.faults.append(f"{_row_title(row)} was read without one cell. {fault}")

    def _title(self, place: int) -> str:
        return quoted(self.headings[place]) if self.headings[place] else f"number {place + 1}"


def _checked_value(cell: str, column: Column, game: Game) -> Any:
    value = read_cell(cell, column)
    checked({column.field.name: value}, game.attack if column.attack else game.character)
    return value


def _cell_guesses(cell: str, column: Column, value: Any) -> list[str]:
    label = column.field.label
    if lacks_unit(cell, column):
        return [f"A weight with no unit was taken to be in {GUESSED_WEIGHT_UNIT}"]
    if column.field.name == "toughness" and "/" in cell:
        return [f"Of two values of {label}, the first was taken"]
    if column.field.name == "wall_crawling" and value and cell.isalpha():
        return [f"{label} has no rank, and is taken as {value}"]
    if label.endswith("modifier") and value > _HIGHEST_LIKELY_MODIFIER:
        return [f"{label} is high enough to be the score, but was read as the modifier"]
    return []


def _default_guesses(traits: dict[str, Any], game: Game) -> list[str]:
    parts = [(traits, game.character), *((attack, game.attack) for attack in traits["attacks"])]
    return [
        f"{field.label} was not given, and is taken as {_spoken(field.default)}"
        for values, struct in parts
        for name, field in fields_of(struct).items()
        if name not in values and _default_is_a_guess(field)
    ]


def _default_is_a_guess(field: Field) -> bool:
    """A blank fairly means no, none or a rare power that is lacking. Any other number is news."""
    return not field.rare and field.default is not None and field.default is not False


def _spoken(default: object) -> str:
    return "yes" if default is True else str(default)


def _row_title(row: Row) -> str:
    return f"Row {row.number} ({quoted(next(filter(None, row.cells)))})"


def _some(names: list[str]) -> str:
    shown = [*map(quoted, names[:_EXAMPLES])]
    if more := len(names) - len(shown):
        shown.append(f"{more:,} more")
    return listed(shown)
