"""Rosters in Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from pathlib import Path

import pytest

from knockback._errors import KnockbackError
from knockback._importers.recognise import read_any
from knockback._importers.roster import workbook_limits

FILES = Path(__file__).parent / "files"
HEROES = [["Name", "Str", "Tou"], ["Moth", 4, 6]]


def with_member(name, member, change):
    data = io.BytesIO()
    with zipfile.ZipFile(FILES / name) as old, zipfile.ZipFile(data, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == member else old.read(each))
    return data.getvalue()


def cell(value):
    kind, attribute = {bool: ("boolean", "boolean-value"), str: ("string", "string-value")}.get(
        type(value), ("float", "value")
    )
    if str(value).startswith("2025-"):
        kind, attribute = "date", "date-value"
    text = str(value).lower() if kind == "boolean" else value
    return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{text}"/>'


def row(cells):
    is_xml = isinstance(cells, str)
    return cells if is_xml else f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"


def ods(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    content = f"<office:document-content>{tables}</office:document-content>"
    return with_member("roster.ods", "content.xml", lambda _: content)


def empty_rows(count):
    return (
        f'<table:table-row table:number-rows-repeated="{count}">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )


def test_a_formulas_error_in_excel_is_asked_about():
    def broken(xml):
        return re.sub(rb'<c r="C2".*?</c>', b'<c r="C2" t="e"><f>NA()</f><v>#N/A</v></c>', xml)

    found = read_any(with_member("roster.xlsx", "xl/worksheets/sheet1.xml", broken))
    assert 'shows the error "#N/A". What is Toughness?' in found.questions[0]


@pytest.mark.parametrize(
    "value", ['"string" office:string-value=""', '"float" office:value="0"'], ids=["new", "old"]
)
def test_a_formulas_error_in_libreoffice_is_asked_about(value):
    error = (
        f'<table:table-cell table:formula="of:=NA()" office:value-type={value} '
        'calcext:value-type="error"><text:p>#N/A</text:p></table:table-cell>'
    )
    moth = f"<table:table-row>{cell('Moth')}{cell(4)}{error}</table:table-row>"
    assert "What is Toughness?" in read_any(ods(Heroes=[HEROES[0], moth])).questions[0]


@pytest.mark.parametrize("name", ["roster.xlsx", "roster.ods"])
def test_a_workbook_reads_as_its_csv_does(name):
    first, *_ = read_any((FILES / "roster.csv").read_bytes()).characters
    assert read_any((FILES / name).read_bytes()).characters == (first,)


def test_cells_keep_their_kind():
    rows = [
        ["Name", "Str", "Weight (kg)", "Minion"],
        [47, -1, 1.125, True],
        ["Cat", "2025-06-04", 9],
    ]
    found = read_any(ods(Cast=[empty_rows(2), *rows, empty_rows(1_048_000)]))
    (agent,) = found.characters
    assert (agent.name, agent.strength, agent.mass, agent.minion) == ("47", -1, -4, True)
    assert found.notes[0].startswith('Row 5 ("Cat")')
    assert "is a date" in found.notes[0]


def test_every_sheet_with_a_roster_is_read():
    villains = [["Name", "HP", "AC"], ["Tull", 38, 15], ["Pike", "lots", 11]]
    found = read_any(ods(Notes=[["Buy crisps"]], Heroes=HEROES, Villains=villains, Blank=[]))
    assert [each.name for each in found.characters] == ["Moth", "Tull"]
    assert found.notes[0].startswith('Sheet "Villains": Row 3')
    assert found.notes[-1].endswith('skipped: "Notes".')
    assert any("Mass" in note for note in found.routine_notes)


def with_stray_cell(xml):
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    return xml.replace(b"</sheetData>", stray)


BAD_WORKBOOKS = {
    "No sheet": ods(Notes=[["Buy crisps"]]),
    "in each column": ods(Cast=[["Name", "Moth", "Slug"], ["Str", 4, 5], ["Tou", 6, 7]]),
    "damaged": (FILES / "roster.xlsx").read_bytes()[:-40],
    "2,000,000 cells": with_member("roster.xlsx", "xl/worksheets/sheet1.xml", with_stray_cell),
    "stray cell": ods(Cast=[*HEROES, empty_rows(1_000_000), ["x"]]),
    "100 sheets": ods(**{f"Sheet{number}": [] for number in range(101)}),
}


@pytest.mark.parametrize("cause", BAD_WORKBOOKS)
def test_a_bad_workbook_is_refused_with_its_cause(cause):
    with pytest.raises(KnockbackError, match=cause):
        read_any(BAD_WORKBOOKS[cause])


def test_a_workbook_that_unzips_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(workbook_limits, "UNZIPPED_LIMIT_MB", 1)
    with pytest.raises(KnockbackError, match="limit of 1 MB"):
        read_any(ods(Cast=[*HEROES, " " * 2**20]))
