"""Handing a file to the game that reads its kind."""

from collections.abc import Callable
from typing import TypeVar

from knockback._engine.found import Found
from knockback._engine.readers import Readers
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game

T = TypeVar("T")


def what_is_read() -> str:
    """A sentence for whoever brings a file that is none of these."""
    kinds = ["Universal VTT maps and Foundry scenes", "rosters as CSV, .xlsx or .ods"]
    kinds += [f"{game.title} {reads}" for game in GAMES.values() if (reads := game.readers().reads)]
    return f"Knockback reads {'; '.join(kinds)}; and its own TOML and JSON characters."


def read_by_a_game(
    source: T, reader_of: Callable[[Readers], Callable[[T], Found] | None], wanted: Game | None
) -> Found:
    """What the first game to accept it makes of it. The wanted game is asked first."""
    refusals = []
    for game in sorted(GAMES.values(), key=lambda game: game is not wanted):
        if read := reader_of(game.readers()):
            try:
                return read(source)
            except KnockbackError as refusal:
                refusals.append(refusal)
    raise refusals[0] if refusals else KnockbackError(f"No game reads this. {what_is_read()}")
