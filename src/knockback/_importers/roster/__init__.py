"""Rosters: a table with a row for each character, as a spreadsheet saves or copies it."""

from knockback._importers.roster.writing import write_roster

__all__ = ["write_roster"]
