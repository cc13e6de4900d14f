"""What the page needs to know to build its forms, so that it knows no game itself."""

from functools import cache

from msgspec import Struct

from knockback._engine.answers import Authority
from knockback._engine.narration import MARKS, Rule
from knockback._fight.examples import Scenery, backdrops, examples, props_of
from knockback._fight.state import Board
from knockback._games.protocol import ItHit, Quick
from knockback._games.registry import GAMES, Game, asked_choices, has_catching, rulebook_of
from knockback._schema.fields import Description, fields_of
from knockback._space.materials import MATERIALS
from knockback._space.props import PALETTE, Prop
from knockback._space.things import Area, Wall


class GameEntry(Struct, frozen=True):
    name: str
    title: str
    features: tuple[str, ...]
    manoeuvres: dict[str, str]
    ends_turn: list[str]
    targets: dict[str, str]  # what sort of target each manoeuvre needs, if any
    rare_manoeuvres: list[str]
    close_manoeuvres: list[str]  # these take an attack's modifiers
    traits: list[str]
    difficulty: str
    check_terms: tuple[str, ...]
    hits_props: bool
    walls_break: str | None  # the option that does so
    rules: dict[str, Rule]
    character: list[Description]
    attack: list[Description]
    choices: list[Description]
    options: list[Description]
    reroll: str | None
    asked: list[str]
    set_by_options: tuple[str, ...]
    quick: Quick
    it_hit: ItHit
    players_choose: tuple[str, ...]
    harm: str
    catches: bool


class SceneryEntry(Struct, frozen=True):
    """An example, or with no `game` a backdrop. Its `props` are not in its picture."""

    name: str
    title: str
    game: str | None
    blurb: str
    size_ft: tuple[float, float]
    props: list[Prop]


class Catalogue(Struct, frozen=True):
    games: dict[str, GameEntry]
    examples: list[SceneryEntry]
    backdrops: list[SceneryEntry]
    materials: list[str]
    marks: dict[Authority, str]
    wall: list[Description]
    board: list[Description]
    area: list[Description]
    prop: list[Description]
    props: list[Prop]


@cache
def catalogue() -> Catalogue:
    return Catalogue(
        {name: _entry(game) for name, game in GAMES.items()},
        [_scenery(name, each) for name, each in examples().items()],
        [_scenery(name, each) for name, each in backdrops().items()],
        list(MATERIALS),
        MARKS,
        _fields(Wall),
        _fields(Board),
        _fields(Area),
        _fields(Prop),
        list(PALETTE.values()),
    )


def _scenery(name: str, each: Scenery) -> SceneryEntry:
    return SceneryEntry(name, each.title, each.game, each.blurb, each.size_ft, props_of(each))


def _entry(game: Game) -> GameEntry:
    display, manoeuvres = game.display, game.fight_rules.manoeuvres.items()
    return GameEntry(
        name=game.name,
        title=game.title,
        features=display.features,
        manoeuvres={name: each.label for name, each in manoeuvres},
        ends_turn=[name for name, each in manoeuvres if each.ends_turn],
        targets={name: each.target for name, each in manoeuvres if each.target},
        rare_manoeuvres=[name for name, each in manoeuvres if each.rare],
        close_manoeuvres=[name for name, each in manoeuvres if each.is_close],
        traits=[*game.fight_rules.traits(game.character())],
        difficulty=display.difficulty,
        check_terms=display.check_terms,
        hits_props=game.fight_rules.hits_props,
        walls_break=display.walls_break,
        rules=rulebook_of(game),
        character=_fields(game.character),
        attack=_fields(game.attack),
        choices=_fields(game.choices),
        options=_fields(game.options),
        reroll=display.reroll,
        asked=[field.name for field in asked_choices(game)],
        set_by_options=display.set_by_options,
        quick=display.quick,
        it_hit=display.it_hit,
        players_choose=display.players_choose,
        harm=display.harm,
        catches=has_catching(game),
    )


def _fields(struct: type[Struct]) -> list[Description]:
    return [field.description for field in fields_of(struct).values()]
