"""Holding a workbook to its limits before it is loaded.

The library fills in the whole rectangle up to a sheet's furthest cell, and ends the process if that
does not fit in memory. One stray value in the last row of a small file is enough.
"""

import io
import re
import zlib
from zipfile import BadZipFile, ZipFile

from knockback._errors import KnockbackError
from knockback._text.encoding import MEGABYTE

UNZIPPED_LIMIT_MB = 100
SHEET_LIMIT = 100
CELL_LIMIT = 2_000_000

DAMAGED = "This workbook is damaged, cut short or locked by a password. Save it again, or as CSV."

_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)
_EXCEL_CELL = re.compile(
    rb"""<(?:\w{1,20}:)?c\s[^<>]{0,200}?\br=["']([A-Z]{1,9})([0-9]{1,12})["'][^<>]*+(?<!/)>"""
)
_OPEN_TAG = re.compile(rb"<table:(?:covered-)?(table(?:-row|-cell)?)(?=[\s/>])([^<>]*+)>")
_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["']([0-9]{1,12})""")


def check_workbook(data: bytes) -> None:
    """Refuse a workbook that unzips to too much, or whose sheets span too many cells."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            too_large = sum(each.file_size for each in members) > UNZIPPED_LIMIT_MB * MEGABYTE
            # A header may understate its size, which then fails the member's checksum.
            parts = (archive.open(each).read(each.file_size + 1) for each in members)
            cells = 0 if too_large else sum(_excel_span(xml) + _open_span(xml) for xml in parts)
    except _ZIP_FAULTS:
        raise KnockbackError(DAMAGED) from None
    if too_large:
        raise KnockbackError(
            f"This workbook unzips to more than the limit of {UNZIPPED_LIMIT_MB} MB. "
            "Save the roster's sheet alone, or as CSV."
        )
    if cells > CELL_LIMIT:
        raise KnockbackError(
            f"This workbook's sheets span more than the limit of {CELL_LIMIT:,} cells. Clear any "
            "stray cell far below or beside the roster, or copy the roster's cells and paste them."
        )


def _excel_span(xml: bytes) -> int:
    rows, last = 0, b""
    for cell in _EXCEL_CELL.finditer(xml):
        rows = max(rows, int(cell[2]))
        if (len(cell[1]), cell[1]) > (len(last), last):
            last = cell[1]
    return rows * sum((letter - ord("@")) * 26**place for place, letter in enumerate(last[::-1]))


def _open_span(xml: bytes) -> int:
    """OpenDocument gives no addresses, but says how often each row and cell repeats."""
    total = rows = columns = row = column = 0
    for tag in _OPEN_TAG.finditer(xml):
        repeats = int(stated[1]) if (stated := _REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            total += rows * columns
            rows = columns = row = 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in tag[2] or b"formula" in tag[2]:
                rows, columns = row, max(columns, column)
    return total + rows * columns
