"""Bumpers, a toy third game. It shows that a game is one folder and a line in the table."""
