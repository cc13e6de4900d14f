"""The table of games. Everything outside a game's folder reaches it through here."""

from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec.structs import replace

from knockback._engine.dice import parse_dice
from knockback._engine.narration import Rule
from knockback._engine.request import BaseRequest, Sheet
from knockback._errors import KnockbackError
from knockback._games import protocol
from knockback._games.mm3.game import MutantsAndMasterminds
from knockback._games.victorious.game import Victorious
from knockback._schema.checking import checked
from knockback._schema.fields import Field, Record, fields_of
from knockback._text.names import quoted, suggestion

Game = protocol.Game[Sheet, BaseRequest, Record]
"""A game as seen from outside its folder."""

_TABLE: list[protocol.Game[Any, Any, Any]] = [
    MutantsAndMasterminds(),
    Victorious(),
]

GAMES: dict[str, Game] = {game.name: game for game in _TABLE}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise KnockbackError(f"Unknown game {quoted(name)}. {suggestion(name, GAMES)}", "game")
    return GAMES[name]


def game_of(request: BaseRequest) -> Game:
    return GAMES[str(request.__struct_config__.tag)]


def folder_of(game: Game) -> str:
    """The game's package."""
    return type(game).__module__.rpartition(".")[0]


def any_request() -> Any:
    """The type of a request for any game."""
    return _union_over(tuple(GAMES))


@cache
def _union_over(names: tuple[str, ...]) -> Any:
    return reduce(or_, (GAMES[name].request for name in names))


def read_sheet(game: Game, data: object, path: str = "") -> Sheet:
    """A character fit to be kept: its attacks' dice are checked now, and not in mid-fight."""
    sheet: Sheet = checked(data, game.character, path)
    for name, field in fields_of(game.attack).items():
        for attack in sheet.attacks if field.kind == "dice" else ():
            parse_dice(getattr(attack, name), name)
    return sheet


def asked_choices(game: Game) -> list[Field]:
    """The choices that can be left until the dice have fallen."""
    return [field for field in fields_of(game.choices).values() if "ask" in field.choices]


def rulebook_of(game: Game, options: Record | None = None) -> dict[str, Rule]:
    """The rules in the table's own numbers; else in the source's."""
    return {
        name: rule.under(options or game.options()) for name, rule in game.narrator.rulebook.items()
    }


def rested(sheet: Sheet) -> Sheet:
    """As it is between scenes. Only the reminders that belong to the character stay."""
    reminders = tuple(each for each in sheet.reminders if each.when_targeted)
    fresh = GAMES[sheet.game].fight_rules.rested(sheet)
    return replace(fresh, reminders=reminders, altitude_ft=0, conditions=(), effects=())


def has_catching(game: Game) -> bool:
    return "catcher" in game.request.__struct_fields__


def read_options(game: Game, data: object, path: str = "options") -> Record:
    """Options fit to be kept: their dice are checked now, and not in mid-fight."""
    options = checked(data, game.options, path)
    for name, field in fields_of(game.options).items():
        if field.kind == "dice" and (dice := getattr(options, name)) is not None:
            parse_dice(dice, f"{path}.{name}".lstrip("."))
    return options
