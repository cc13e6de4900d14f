"""Finding the table in a text: its separator, its header and the rows under it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import dropwhile, islice, zip_longest
from typing import NamedTuple

from knockback._errors import KnockbackError
from knockback._importers.roster.columns import is_heading, is_name_heading, is_trait_heading

COLUMN_LIMIT = 1_200

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_ROWS_SEARCHED = 30
_CHARACTERS_SEARCHED = 100_000
# Added as a last row, to show when an open quote has swallowed the rest of the file.
_END = "\x1a"
_FILLER = re.compile(rf"[\s\-=:_\0{_END}]*")


class Row(NamedTuple):
    """A row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]


class Table(NamedTuple):
    """A text that has a roster's header."""

    text: str
    separator: str
    header: Row

    def rows(self) -> Iterator[Row]:
        """The rows under the header, less any repeat of it."""
        for row in _rows(self.text, self.separator):
            if row.number > self.header.number and row.cells != self.header.cells:
                yield row

    @property
    def has_names(self) -> bool:
        """Whether one of its columns is headed Name, or the like."""
        return any(map(is_name_heading, self.header.cells))

    @property
    def has_traits(self) -> bool:
        """Whether a column tells of the characters, and not only of names and attacks."""
        return any(map(is_trait_heading, self.header.cells[:COLUMN_LIMIT]))

    @property
    def text_above(self) -> str:
        lines = self.text[:_CHARACTERS_SEARCHED].split("\n")
        return "\n".join(lines[: self.header.number - 1])

    @property
    def is_surely_a_roster(self) -> bool:
        """A stat block too can have a row of labels, or a line that begins with Name."""
        return self.has_names and _known_headings(self.header) > 1


def find_table(text: str, separators: str = _SEPARATORS) -> Table | None:
    """The table whose header, under any title rows, has the most headings that we know."""
    if declared := _SEPARATOR_LINE.match(text):
        separators, text = declared[1].strip('"') or separators, text[declared.end() :]
    best, most = None, 0
    for separator in separators:
        for row in _top_rows(text, separator):
            known = _known_headings(row)
            if known > most and (known > 1 or (row.number == 1 and is_name_heading(row.cells[0]))):
                best, most = Table(text, separator, row), known
    return best and _with_units(best)


def _with_units(table: Table) -> Table:
    """A row of units under the header, with no name and no number, is part of it."""
    header = table.header
    below = (row for row in _top_rows(table.text, table.separator) if row.number > header.number)
    row = next(below, None)
    if not row or len(row.cells) > len(header.cells) or re.search(r"\d", "".join(row.cells)):
        return table
    pairs = [*zip_longest(header.cells, (cell.strip("-()[] ") for cell in row.cells), fillvalue="")]
    if any(unit and is_name_heading(heading) for heading, unit in pairs):
        return table
    headings = [
        f"{heading} ({unit})" if unit and "(" not in heading else heading for heading, unit in pairs
    ]
    return table._replace(header=Row(row.number, headings)) if table.has_names else table


def refuse_sideways(text: str) -> None:
    """Raise if characters run across and traits down, which would pass for one stat block."""
    for separator in _SEPARATORS:
        rows = dropwhile(lambda row: not is_name_heading(row.cells[0]), _top_rows(text, separator))
        filled = [[*filter(None, row.cells)] for row in islice(rows, 3)]
        if len(filled) == 3 and all(
            len(cells) > 2 and is_heading(cells[0]) and not is_heading(cells[2]) for cells in filled
        ):
            raise KnockbackError(
                "This roster has a character in each column, and needs one in each row. "
                "Copy its cells, and paste them back transposed."
            )


def _known_headings(row: Row) -> int:
    return sum(map(is_heading, row.cells[:COLUMN_LIMIT]))


def _top_rows(text: str, separator: str) -> Iterator[Row]:
    try:
        yield from islice(_rows(text[:_CHARACTERS_SEARCHED], separator), _ROWS_SEARCHED)
    except KnockbackError:
        return  # The wrong separator, or a fault further down that reading will name.


def _rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            if cells and cells[-1].endswith(f"\n{_END}"):
                raise _unclosed_quote(number)
            if cells and not _FILLER.fullmatch("".join(cells)):
                yield Row(number, [cell.strip() for cell in cells])
    except csv.Error:
        raise _unclosed_quote(number + 1) from None


def _unclosed_quote(row: int) -> KnockbackError:
    return KnockbackError(
        f"Row {row} has a cell that does not end. Look for a quote that is not closed."
    )
