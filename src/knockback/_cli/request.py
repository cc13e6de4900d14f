"""The flags and files that describe one hit, shared by `hit`, `odds` and `sweep`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from knockback._cli.flags import Flag, SectionedCommand, blaming_flags, field_flags, given
from knockback._cli.lazy import SuggestingGroup
from knockback._cli.values import LEDGE, OBSTACLE, PATH, ROLL, TEXT, WATER, read_changes
from knockback._contract import REQUEST_LIMIT_MB
from knockback._engine.request import Sheet, attack_named
from knockback._errors import KnockbackError
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES, Game, has_catching
from knockback._text.encoding import read_bytes

_TARGET = "Target (each trait also as --target-NAME)"


def format_flags() -> list[Flag]:
    return [
        Flag(["--json"], is_flag=True, heading="Output", help="Print JSON, for programs."),
        Flag(["--markdown"], is_flag=True, heading="Output", help="For Discord or a forum."),
    ]


def obstacle_flags() -> list[Flag]:
    heading = "In the way"
    return [
        Flag(
            ["--wall", "walls"],
            type=OBSTACLE,
            multiple=True,
            heading=heading,
            path="obstacles",
            help="An obstacle behind the target: 20:stone, 20:stone:12in, or 20:8 for a "
            "Toughness. Add :gives-way, :debris=1d6 or :name=WORDS as needed. Repeatable.",
        ),
        Flag(
            ["--bystander", "bystanders"],
            type=OBSTACLE,
            multiple=True,
            heading=heading,
            help="A creature behind the target, written like --wall: 15:6.",
        ),
        Flag(
            ["--ledge", "ledges"],
            type=LEDGE,
            multiple=True,
            heading=heading,
            path="ground",
            help="20:120 is a drop of 120 ft, 20 ft behind the target; 20:-30 is a cliff. "
            "Add :NAME for what lies below.",
        ),
        Flag(
            ["--water", "waters"],
            type=WATER,
            multiple=True,
            heading=heading,
            help="Water, written like --ledge: 10:30.",
        ),
    ]


def roll_flags() -> list[Flag]:
    return [
        Flag(
            ["--roll", "rolls"],
            type=ROLL,
            multiple=True,
            heading="Dice",
            path="rolls",
            help="A die already rolled, without its bonus, such as attack=15. Repeatable.",
        ),
        Flag(
            ["--reroll", "rerolls"],
            type=ROLL,
            multiple=True,
            heading="Dice",
            path="rerolls",
            help="The second die of a reroll, in a game that has them.",
        ),
    ]


def obstacles_given(ctx: click.Context) -> list[dict[str, Any]]:
    creatures = (each | {"creature": True} for each in ctx.params["bystanders"])
    return [*ctx.params["walls"], *creatures]


def ground_given(ctx: click.Context) -> list[dict[str, Any]]:
    return [*ctx.params["ledges"], *ctx.params["waters"]]


class GamesGroup(SuggestingGroup):
    """A command with a subcommand for each game, whose many flags are made only if it is called."""

    def __init__(self, name: str, summary: str, make: Callable[[Game], click.Command]) -> None:
        examples = (
            f"  knockback {name} {key} {game.display.examples[name]}" for key, game in GAMES.items()
        )
        super().__init__(name, help="\n".join([summary, "", "\b", "Examples:", *examples]))
        self._make = make

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(GAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._make(GAMES[cmd_name]) if cmd_name in GAMES else None


def request_command(
    game: Game,
    help: str,
    flags: Iterable[Flag],
    run: Callable[[dict[str, Any], dict[str, Any]], None],
) -> click.Command:
    """A game's subcommand. `run` gets the request as plain data, and the values of all flags."""

    @click.pass_context
    def callback(ctx: click.Context, /, **params: Any) -> None:
        with blaming_flags(ctx):
            run(_request(game, ctx), params)

    metres = ["--metres", "--meters", "--metric", "metres"]
    params: list[click.Parameter] = [
        *flags,
        Flag(metres, is_flag=True, heading="Output", help="Show distances in metres."),
        *roll_flags(),
        Flag(["--attacker"], type=PATH, heading="Attacker", help="A character file, TOML or JSON."),
        *field_flags("attacker", game.character, "Attacker"),
        Flag(["--attack"], type=TEXT, heading="Attack", help="One from the file; else its first."),
        *field_flags("attack", game.attack, "Attack"),
        *field_flags("choices", game.choices, "Choices"),
        Flag(["--target"], type=PATH, heading=_TARGET, help="A character file, TOML or JSON."),
        *field_flags("target", game.character, _TARGET),
        *obstacle_flags(),
        *_catcher_flags(game),
        house_rules_flag(),
        *field_flags("options", game.options, "House rules"),
    ]
    return SectionedCommand(
        game.name, callback=callback, params=params, help=help, short_help=f"{game.title}."
    )


def house_rules_flag(**settings: Any) -> Flag:
    text = "A TOML or JSON file of options."
    return Flag(["--house-rules"], type=PATH, heading="House rules", **{"help": text} | settings)


def house_rules_in(path: Path, game: Game | None) -> HouseRules:
    from knockback._importers.house_rules import read_house_rules

    data = read_bytes(path, REQUEST_LIMIT_MB)
    try:
        return read_house_rules(data, game, path.stem)
    except KnockbackError as error:
        raise KnockbackError(f"{path}: {error}") from None


def _catcher_flags(game: Game) -> list[Flag]:
    text = "Who catches a fall: a character file, or traits such as strength=6,dexterity=2."
    flag = Flag(["--catcher"], type=TEXT, metavar="WHO", heading="In the way", help=text)
    return [flag] * has_catching(game)


def _catcher(game: Game, text: str) -> object:
    if "=" in text:
        return read_changes(game.character, text.split(","))
    return msgspec.to_builtins(sheet_in(game, Path(text)))


def _request(game: Game, ctx: click.Context) -> dict[str, Any]:
    """A flag overrides the file."""
    params = ctx.params
    sheets = {role: sheet_in(game, params[role]) for role in ("attacker", "target")}
    attack = attack_named(sheets["attacker"], params["attack"]) or game.attack()
    options = house_rules_in(params["house_rules"], game).options if params["house_rules"] else {}
    bases: dict[str, object] = {**sheets, "attack": attack, "choices": {}, "options": options}
    request = {part: msgspec.to_builtins(base) | given(ctx, part) for part, base in bases.items()}
    if params.get("catcher"):
        request["catcher"] = _catcher(game, params["catcher"])
    return request | {
        "ground": ground_given(ctx),
        "game": game.name,
        "obstacles": obstacles_given(ctx),
        "rolls": dict(params["rolls"]),
        "rerolls": dict(params["rerolls"]),
        "units": "m" if params["metres"] else "ft",
    }


def sheet_in(game: Game, path: Path | None) -> Sheet:
    if path is None:
        return game.character()
    from knockback._importers.character_file import read_character

    data = read_bytes(path, REQUEST_LIMIT_MB)
    try:
        return read_character(data, game.name)
    except KnockbackError as error:
        raise KnockbackError(f"{path}: {error}") from None
