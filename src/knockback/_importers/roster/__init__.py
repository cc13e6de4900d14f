"""Rosters: a table with a row for each character, as a spreadsheet saves or copies it."""

from knockback._importers.roster.reading import read_roster
from knockback._importers.roster.rows import find_table, refuse_sideways
from knockback._importers.roster.workbook import is_workbook, read_workbook
from knockback._importers.roster.writing import write_roster

__all__ = [
    "find_table",
    "is_workbook",
    "read_roster",
    "read_workbook",
    "refuse_sideways",
    "write_roster",
]
