"""A house-rules file: TOML or JSON with `game`, an optional `name`, and that game's options."""

from collections.abc import Mapping

import msgspec

from knockback._errors import KnockbackError
from knockback._games.house_rules import HouseRules
from knockback._games.registry import Game, read_options
from knockback._importers.documents import read_document
from knockback._importers.which_game import game_called, other_game
from knockback._schema.fields import NAME_LIMIT
from knockback._schema.typed import read_values


def read_house_rules(data: bytes, wanted: Game | None, unnamed: str) -> HouseRules:
    document = read_document(data)
    if not isinstance(document, Mapping):
        raise KnockbackError(
            "House rules are one set of names and values, such as feet_per_point = 10."
        )
    stated = next((value for key, value in document.items() if key.strip().lower() == "game"), None)
    if (game := wanted if stated is None else game_called(stated)) is None:
        raise KnockbackError(
            'House rules must say their game. Add a line like game = "NAME".', "game"
        )
    if wanted and game is not wanted:
        raise other_game(game, wanted)
    values = read_values(game.options, document)
    values.pop("game", None)
    name = str(values.pop("name", None) or unnamed)[:NAME_LIMIT]
    options = msgspec.to_builtins(read_options(game, values, ""))
    return HouseRules(game.name, name, {key: options[key] for key in values})
