"""The table of games. Everything above the rules reaches a game through here."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct

from knockback._engine.answers import Card, Needs, Odds, Resolved, Throw
from knockback._engine.dice import parse_dice
from knockback._engine.narration import Rule
from knockback._engine.readers import Readers
from knockback._engine.request import Alternative, BaseRequest, Sheet
from knockback._engine.turns import TurnRules
from knockback._engine.weighing import Budget
from knockback._errors import KnockbackError
from knockback._games.mm3 import alternatives as mm3_alternatives
from knockback._games.mm3 import answer as mm3_answer
from knockback._games.mm3 import card as mm3_card
from knockback._games.mm3 import request as mm3
from knockback._games.mm3 import ruling as mm3_ruling
from knockback._games.mm3 import turns as mm3_turns
from knockback._games.mm3.flight import toughness_of
from knockback._games.mm3.rulebook import RULEBOOK as MM3_RULEBOOK
from knockback._games.victorious import answer as victorious_answer
from knockback._games.victorious import card as victorious_card
from knockback._games.victorious import request as victorious
from knockback._games.victorious import ruling as victorious_ruling
from knockback._games.victorious import turns as victorious_turns
from knockback._games.victorious.rulebook import RULEBOOK as VICTORIOUS_RULEBOOK
from knockback._schema.checking import checked
from knockback._space.things import Thing
from knockback._text.names import quoted, suggestion


class Game(Struct, frozen=True, kw_only=True):
    """A game's types, and its functions. Each function takes that game's own request."""

    name: str
    title: str
    rulebook: Mapping[str, Rule]
    character: type[Sheet]
    attack: type[Struct]
    choices: type[Struct]
    options: type[Struct]
    request: type[BaseRequest]
    answers: tuple[type[Resolved], type[Needs]]
    check_target: Callable[[Any], None] = lambda request: None
    check_attack: Callable[[Any], object] = lambda attack: None
    check_thing: Callable[[Thing], object] = lambda thing: None
    resolve: Callable[[Any], Resolved | Needs]
    odds: Callable[[Any, Budget], Odds]
    card: Callable[[Any], Card]
    throws: Callable[[Any], list[Throw]]
    turns: TurnRules
    readers: Callable[[], Readers]
    features: tuple[Literal["hero_points", "debris"], ...]  # for screens; no field shows these
    summary: Mapping[str, str]
    watched: tuple[str, ...]  # the figures of the summary that a player weighs
    trades: Callable[[Any], list[Alternative]] = lambda request: [Alternative("The hit", request)]


GAMES = {
    "mm3": Game(
        name="mm3",
        title="Mutants & Masterminds 3e",
        rulebook=MM3_RULEBOOK,
        character=mm3.Character,
        attack=mm3.Attack,
        choices=mm3.Choices,
        options=mm3.Options,
        request=mm3.Request,
        answers=(mm3_answer.Resolved, mm3_answer.Needs),
        check_target=mm3_ruling.check_target,
        check_thing=toughness_of,
        resolve=mm3_ruling.resolve,
        odds=mm3_ruling.odds,
        card=mm3_card.card,
        throws=mm3_card.throws,
        turns=mm3_turns.TURNS,
        readers=lambda: import_module("knockback._games.mm3.importers.readers").READERS,
        features=("hero_points",),
        summary=mm3_ruling.SUMMARY,
        watched=("prone", "dazed", "staggered", "incapacitated", "struck"),
        trades=mm3_alternatives.trades,
    ),
    "victorious": Game(
        name="victorious",
        title="Victorious",
        rulebook=VICTORIOUS_RULEBOOK,
        character=victorious.Character,
        attack=victorious.Attack,
        choices=victorious.Choices,
        options=victorious.Options,
        request=victorious.Request,
        answers=(victorious_answer.Resolved, Needs),
        check_attack=lambda attack: parse_dice(attack.damage, "damage"),
        resolve=victorious_ruling.resolve,
        odds=victorious_ruling.odds,
        card=victorious_card.card,
        throws=victorious_card.throws,
        turns=victorious_turns.TURNS,
        readers=lambda: import_module("knockback._games.victorious.importers.readers").READERS,
        features=("debris",),
        summary=victorious_ruling.SUMMARY,
        watched=("thrown", "prone", "unconscious", "struck"),
    ),
}

AnyRequest = mm3.Request | victorious.Request


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise KnockbackError(f"Unknown game {quoted(name)}. {suggestion(name, GAMES)}", "game")
    return GAMES[name]


def read_sheet(game: Game, data: object, path: str = "") -> Sheet:
    """A character fit to be kept: its attacks are checked now, and not in mid-fight."""
    sheet = checked(data, game.character, path)
    for attack in sheet.attacks:
        game.check_attack(attack)
    return sheet


def game_of(request: BaseRequest) -> Game:
    return GAMES[str(request.__struct_config__.tag)]
