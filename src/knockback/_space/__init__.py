"""Discs sliding past segments and other discs. Nothing here knows a game."""
