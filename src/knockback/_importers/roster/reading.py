"""A table's rows as characters, with a report of all that was guessed or skipped."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from msgspec.structs import replace

from knockback._engine.accounts import Account, Line, SheetQuestion
from knockback._engine.found import Found
from knockback._engine.readers import Reading
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._importers.cast import CHARACTER_LIMIT, check_cast_size
from knockback._importers.roster.cells import is_blank, is_error, read_cell
from knockback._importers.roster.columns import Column, columns_of, is_game_heading
from knockback._importers.roster.remarks import Remarks
from knockback._importers.roster.rows import COLUMN_LIMIT, Row, Table
from knockback._importers.which_game import game_called, game_shown
from knockback._schema.checking import checked
from knockback._schema.fields import Field, fields_of
from knockback._text.names import listed, printable, quoted

_SUMMARY_NAMES = frozenset({"total", "totals", "grand total", "sum", "average"})
_UNTOUCHED = frozenset({"0", "no", "false", "falsch", "faux", "falso"})
_BONUS = re.compile(r"[+-]?[0-9]+")

Cells = dict[int, str]  # Those that are filled, by their place in the row.


def read_roster(table: Table, wanted: Game | None) -> Found:
    """The characters of a table. A row that cannot be read safely is named and left out.

    `wanted` is the game of the rows that show none.
    """
    rows = list(islice(table.rows(), CHARACTER_LIMIT + 1))
    check_cast_size(len(rows))
    reader = _Reader(table, wanted)
    cast = [*filter(None, map(reader.character, rows))]
    if not cast:
        raise reader.remarks.refusal("This roster has no character that can be read.")
    return reader.remarks.as_found(*reader.skipped_columns()).with_cast(cast)


class _BadRowError(KnockbackError):
    """A fault that costs one row, and not the whole file."""


class _Reader:
    """Reads the rows under one header."""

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
        self.headed = {
            name: {(column.attack, column.field.name) for column in columns.values()}
            for name, columns in self.columns.items()
        }
        self.game_place = next(
            (place for place, heading in enumerate(self.headings) if is_game_heading(heading)), None
        )
        self.wanted = wanted
        self.usual_game = cache(lambda: game_shown(lambda game: self.columns[game.name], wanted))
        self.remarks = Remarks()
        self.skipped_places: set[int] = set()

    def character(self, row: Row) -> tuple[Sheet, Account] | None:
        cells = {place: cell for place, cell in enumerate(row.cells) if cell}
        if all(cell.casefold() in _UNTOUCHED for cell in cells.values()):
            return None  # Tick boxes or formulas that were filled down, ready for more rows.
        try:
            game = self._game_of(cells)
            if self.wanted and game is not self.wanted:
                return self._name_alone(cells, game), Account()
            return self._filled_in(row, cells, game)
        except _BadRowError as error:
            self.remarks.add_fault(f"{_row_title(row)} was left out. {error}")
            return None

    def skipped_columns(self) -> Iterator[str]:
        if self.skipped_places:
            skipped = listed(map(self._title, sorted(self.skipped_places)))
            yield f"Columns that are unknown or repeated were skipped: {skipped}."

    def _game_of(self, cells: Cells) -> Game:
        if self.game_place is None or self.game_place not in cells:
            self._refuse_remark([*cells.values()])
            return self._game_filled_in(cells) or self.usual_game()
        try:
            return game_called(cells[self.game_place])
        except KnockbackError as error:
            raise _BadRowError(error.message) from None

    def _game_filled_in(self, cells: Cells) -> Game | None:
        """In a table of several games, the one that knows far more of a row than any other."""
        known = {name: cells.keys() & columns.keys() for name, columns in self.columns.items()}
        best = max(known, key=lambda name: len(known[name]))
        rivals = set().union(*(places for name, places in known.items() if name != best))
        return GAMES[best] if rivals <= known[best] and len(known[best] - rivals) > 1 else None

    def _refuse_remark(self, cells: list[str]) -> None:
        if len(cells) == 1 and self.has_several_columns:
            raise _BadRowError("It has only one cell, like a heading or a remark.")
        if cells[0].casefold().rstrip(":") in _SUMMARY_NAMES:
            raise _BadRowError("It is a summary.")

    def _name_alone(self, cells: Cells, game: Game) -> Sheet:
        """A row that will be left out for its game needs no notes on its cells."""
        name = Column(fields_of(game.character)["name"])
        places = (place for place, column in self.columns[game.name].items() if column == name)
        return game.character(name=cells.get(next(places, 0)))

    def _filled_in(self, row: Row, cells: Cells, game: Game) -> tuple[Sheet, Account]:
        parts: defaultdict[int | None, dict[str, Any]] = defaultdict(dict)
        readings: list[tuple[int, Column, Reading]] = []
        unread = cells.keys() - self.columns[game.name].keys() - {self.game_place}
        for place, column in self._columns_in_use(cells, game):
            part, own = parts[column.attack], column.field.name
            if column.indirect and own in part and column.field.kind != "spelled":
                continue
            if reading := self._reading(row, place, column, game):
                value = _joined(part.get(own), reading.values[own])
                parts[column.attack] = {**reading.values, **part, own: value}
                readings.append((place, column, reading))
            else:
                unread.add(place)
        traits = parts.pop(None, {})
        if not traits.get("name"):
            raise _BadRowError("It has no name.")
        numbers = [number for number in sorted(filter(None, parts)) if parts[number]]
        lines = {place: index for index, place in enumerate(cells)}
        questions = [
            replace(each, field=_path(each.field, column, numbers), line=lines[place])
            for place, column, reading in readings
            for each in reading.questions
        ]
        values = traits | {"attacks": [parts[number] for number in numbers]}
        headed = [{name for at, name in self.headed[game.name] if at == each} for each in numbers]
        whole = game.readers().roster.whole_row(values, headed, {each.field for each in questions})
        for doubt in dict.fromkeys([*(d for *_, e in readings for d in e.doubts), *whole.doubts]):
            self.remarks.doubts[doubt].append(traits["name"])
        self._note_defaults({None: traits, **parts}, game)
        texts = {place: printable(f"{self.headings[place]}: {cells[place]}") for place in cells}
        source = tuple(Line(text, (text,) * (place in unread)) for place, text in texts.items())
        return checked(values, game.character), Account(source, (*questions, *whole.questions))

    def _columns_in_use(self, cells: Cells, game: Game) -> Iterator[tuple[int, Column]]:
        """Those that give a trait in other terms come last."""
        if max(cells) >= len(self.headings):
            raise _BadRowError(
                "It has more cells than the header. Put quotes round a cell that holds a separator."
            )
        columns = self.columns[game.name]
        self.skipped_places |= cells.keys() - columns.keys() - {self.game_place}
        in_use = [at for at in cells if at in columns and not is_blank(cells[at], columns[at])]
        for place in sorted(in_use, key=lambda at: bool(columns[at].indirect)):
            column = columns[place]
            if column.attack and column.field.name == "name" and _BONUS.fullmatch(cells[place]):
                # With no column for the bonus, an Attack of +8 is not a name.
                bonus = fields_of(game.attack).get(game.readers().roster.attack_number)
                if bonus and (column.attack, bonus.name) not in self.headed[game.name]:
                    column = Column(bonus, column.attack)
            yield place, column

    def _reading(self, row: Row, place: int, column: Column, game: Game) -> Reading | None:
        """A character can do without a value that no ruling reads, but not without any other."""
        if is_error(row.cells[place]):
            field, shown = column.field, quoted(row.cells[place])
            text = f"Column {self._title(place)} shows the error {shown}. What is {field.label}?"
            return Reading({field.name: field.default}, (), (SheetQuestion(field.name, text),))
        try:
            reading = read_cell(row.cells[place], column, game)
            checked(reading.values, game.attack if column.attack else game.character)
        except KnockbackError as error:
            fault = f"Column {self._title(place)}: {error}"
            if column.field.role != "sheet":
                raise _BadRowError(fault) from None
            self.remarks.add_fault(f"{_row_title(row)} was read without one cell. {fault}")
            return None
        return reading

    def _note_defaults(self, parts: dict[int | None, dict[str, Any]], game: Game) -> None:
        """A blank cell may be an oversight. A column that the roster does without is routine."""
        is_blank_by_guess = {
            f"{field.label} was not given, and is taken as {_spoken(field.default)}": (
                (attack, name) in self.headed[game.name]
            )
            for attack, values in parts.items()
            for name, field in fields_of(game.attack if attack else game.character).items()
            if values and name not in values and _default_is_a_guess(field)
        }
        for guess, is_blank_cell in is_blank_by_guess.items():
            names = self.remarks.doubts if is_blank_cell else self.remarks.routine
            names[guess].append(parts[None]["name"])

    def _title(self, place: int) -> str:
        return quoted(self.headings[place]) if self.headings[place] else f"number {place + 1}"


def _joined(earlier: Any, value: Any) -> Any:
    if isinstance(earlier, dict):
        return value | earlier
    return [*earlier, *value] if isinstance(earlier, list) else value


def _path(field: str, column: Column, attack_numbers: list[int]) -> str:
    return f"attacks[{attack_numbers.index(column.attack)}].{field}" if column.attack else field


def _default_is_a_guess(field: Field) -> bool:
    """A blank fairly means no, none or a rare power that is lacking. Any other number is news."""
    return not field.rare and field.default is not None and field.default is not False


def _spoken(default: object) -> str:
    return "yes" if default is True else str(default)


def _row_title(row: Row) -> str:
    return f"Row {row.number} ({quoted(next(filter(None, row.cells)))})"
