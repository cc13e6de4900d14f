"""What the page needs to know to build its forms, so that it knows no game itself."""

from functools import cache

from msgspec import Struct

from knockback._engine.answers import Mark
from knockback._engine.narration import MARKS, Rule
from knockback._fight.state import Board
from knockback._games.mm3.tables import MATERIALS
from knockback._games.table import GAMES, Game
from knockback._schema.fields import Description, fields_of
from knockback._services.fights import examples
from knockback._space.things import Wall


class GameEntry(Struct, frozen=True):
    name: str
    title: str
    features: tuple[str, ...]
    manoeuvres: dict[str, str]
    rules: dict[str, Rule]
    character: list[Description]
    attack: list[Description]
    choices: list[Description]
    options: list[Description]


class ExampleEntry(Struct, frozen=True):
    name: str
    title: str
    game: str
    blurb: str


class Catalogue(Struct, frozen=True):
    games: dict[str, GameEntry]
    examples: list[ExampleEntry]
    materials: list[str]
    marks: dict[Mark, str]
    wall: list[Description]
    board: list[Description]


@cache
def catalogue() -> Catalogue:
    return Catalogue(
        {name: _entry(game) for name, game in GAMES.items()},
        [
            ExampleEntry(name, each.title, each.game, each.blurb)
            for name, each in examples().items()
        ],
        list(MATERIALS),
        MARKS,
        _fields(Wall),
        _fields(Board),
    )


def _entry(game: Game) -> GameEntry:
    manoeuvres = {name: each.label for name, each in game.turns.manoeuvres.items()}
    forms = map(_fields, (game.character, game.attack, game.choices, game.options))
    return GameEntry(game.name, game.title, game.features, manoeuvres, dict(game.rulebook), *forms)


def _fields(struct: type[Struct]) -> list[Description]:
    return [field.description for field in fields_of(struct).values()]
