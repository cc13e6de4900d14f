"""Which game a character belongs to: as it says, or as its fields show."""

import re
from collections.abc import Callable, Collection

from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._text.names import listed, quoted, suggestion


def game_called(name: object) -> Game:
    """The game with this name or title, in any letter case, or with a clear start of one."""
    typed = _letters(str(name))
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    for game in GAMES.values():
        if len(typed) > 1 and any(_letters(e).startswith(typed) for e in (game.name, game.title)):
            return game
    raise KnockbackError(f"Unknown game {quoted(name)}. {suggestion(name, GAMES)}", "game")


def game_shown(known_to: Callable[[Game], Collection[object]], wanted: Game | None) -> Game:
    """The game that knows most of a file's fields. `known_to` lists those that one game knows.

    A game that is `wanted` settles it, unless only another game has fields of its own there.
    """
    known = {name: set(known_to(game)) for name, game in GAMES.items()}
    shared = set.intersection(*known.values())
    most = max(map(len, known.values()))
    leaders = [GAMES[name] for name, fields in known.items() if len(fields) == most]
    if wanted:
        if not known[wanted.name] - shared and wanted not in leaders:
            raise other_game(leaders[0], wanted)
        return wanted
    if len(leaders) > 1:
        titles = listed((game.title for game in leaders), "or")
        raise KnockbackError(
            f'Nothing here shows whether it is for {titles}. Add a "game" to it, or choose one.',
            "game",
        )
    return leaders[0]


def other_game(found: Game, wanted: Game) -> KnockbackError:
    """The refusal of one game's character where the other's was asked for."""
    return KnockbackError(
        f"This is for {found.title}, not {wanted.title}. Use it with that game "
        f"({found.name}), or choose another file.",
        "game",
    )


def _letters(name: str) -> str:
    """`M&M 3e` as `mm3`, and `Mutants and Masterminds` as `mutantsmasterminds`."""
    return re.sub(r"\band\b|(?<=\d)e\b|[\W_]", "", name[:100].casefold())
