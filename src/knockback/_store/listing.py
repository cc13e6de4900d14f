"""A saved fight, as a list of them shows it."""

from msgspec import Struct


class Listing(Struct, frozen=True):
    """A saved fight. One that cannot be opened has a `problem` instead of a game."""

    name: str
    game: str | None = None
    version: int = 0
    problem: str | None = None
