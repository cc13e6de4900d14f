"""`python -m tests.games.bumpers` is `knockback`, with Bumpers in its table of games."""

from typing import Any

from knockback._cli.main import main
from knockback._games.protocol import Game
from knockback._games.registry import GAMES
from tests.games.bumpers.game import Bumpers

_GAME: Game[Any, Any, Any] = Bumpers()
GAMES[_GAME.name] = _GAME
main(prog_name="knockback")
