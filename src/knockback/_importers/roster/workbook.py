"""Rosters in Excel (.xlsx) and OpenDocument (.ods) workbooks."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from msgspec.structs import replace

from knockback._engine.found import Found, read_each
from knockback._errors import KnockbackError
from knockback._games.registry import Game
from knockback._importers.roster.reading import read_roster
from knockback._importers.roster.rows import Table, find_table, refuse_sideways
from knockback._importers.roster.workbook_limits import DAMAGED, SHEET_LIMIT, check_workbook
from knockback._text.encoding import check_text_size
from knockback._text.names import quoted, some_of

_EXCEL_ERROR = re.compile(rb"""(<(?:\w{1,20}:)?c\s[^<>]{0,200}?\bt=["'])e(?=["'])""")
_OPEN_ERROR = re.compile(rb"""<table:table-cell\s[^<>]{0,2000}?calcext:value-type=.error[^<>]*+>""")
_OPEN_VALUE = re.compile(rb"""\w{1,9}:(?:value-type|value|string-value)=("[^"]*"|'[^']*')""")


def is_workbook(data: bytes) -> bool:
    """A zip keeps the names of its members as plain text, so it need not be opened to tell."""
    return b"xl/workbook.xml" in data or b"opendocument.spreadsheet" in data


def read_workbook(data: bytes, wanted: Game | None) -> Found:
    """The characters of every visible sheet that has a roster's header."""
    check_workbook(data)
    sheets = dict(_sheets(data))
    tables = {name: table for name, text in sheets.items() if text and (table := _roster_in(text))}
    if not tables:
        for text in filter(None, sheets.values()):
            refuse_sideways(text)
        raise KnockbackError(
            "No sheet of this workbook has a roster, which needs a header row with Name and the "
            "traits, and a character in each row under it."
        )
    rosters = partial(_read_sheet, wanted=wanted, is_alone=len(tables) == 1)
    found = read_each(tables.items(), rosters, "A sheet was left out.")
    if skipped := [name for name, text in sheets.items() if name not in tables and text != ""]:
        note = f"Sheets that are hidden or hold no roster were skipped: {some_of(skipped)}."
        return replace(found, notes=(*found.notes, note))
    return found


def _roster_in(text: str) -> Table | None:
    table = find_table(text, separators=",")
    return table if table and table.is_surely_a_roster else None


def _read_sheet(sheet: tuple[str, Table], wanted: Game | None, is_alone: bool) -> Found:
    title = "" if is_alone else f"Sheet {quoted(sheet[0])}: "
    try:
        found = read_roster(sheet[1], wanted)
    except KnockbackError as refusal:
        raise KnockbackError(title + refusal.message, refusal.field) from None
    return replace(found, notes=tuple(title + note for note in found.notes))


def _sheets(data: bytes) -> Iterator[tuple[str, str | None]]:
    """Each sheet's name, and its cells as CSV, so that both are read alike. None if hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    size = 0
    try:
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
        if len(workbook.sheet_names) > SHEET_LIMIT:
            raise KnockbackError(f"This workbook has more than the limit of {SHEET_LIMIT} sheets.")
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                yield sheet.name, None
                continue
            text = io.StringIO()
            rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for row in rows:
                cells = map(_as_text, row) if any(cell != "" for cell in row) else ()
                size += csv.writer(text, lineterminator="\n").writerow(cells)
                check_text_size(size)
            yield sheet.name, text.getvalue()
    except CalamineError:
        raise KnockbackError(DAMAGED) from None


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The library gives a formula's error as a blank or a 0, so each is retyped as its text."""

    def retyped(tag: re.Match[bytes]) -> bytes:
        return _OPEN_VALUE.sub(b"", tag[0]).replace(b" ", b' office:value-type="string" ', 1)

    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy := io.BytesIO(), "w") as retyping:
        for name in dict.fromkeys(archive.namelist()):
            xml = _EXCEL_ERROR.sub(rb"\1str", archive.read(name))
            retyping.writestr(name, _OPEN_ERROR.sub(retyped, xml))
    copy.seek(0)
    return copy


def _as_text(cell: object) -> str:
    match cell:
        case bool():
            return "yes" if cell else "no"
        case float():
            # Four decimals, since three could be taken for thousands.
            return f"{cell:.4f}".removesuffix(".0000")
    return str(cell).replace("\r", "")
