"""Rosters: a table with a row for each character, as a spreadsheet saves or copies it."""
