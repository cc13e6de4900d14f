"""The flags and files that describe one hit, shared by `hit`, `odds` and `sweep`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from knockback._cli.flags import Flag, SectionedCommand, blaming_flags, field_flags, given
from knockback._cli.values import OBSTACLE, PATH, ROLL, TEXT
from knockback._contract import REQUEST_LIMIT_MB
from knockback._engine.request import Sheet, attack_named
from knockback._errors import KnockbackError
from knockback._games.table import GAMES, Game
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


def games_group(name: str, summary: str) -> click.Group:
    """A command that has a subcommand for each game."""
    examples = (
        f"  knockback {name} {key} {game.display.examples[name]}" for key, game in GAMES.items()
    )
    return click.Group(name, help="\n".join([summary, "", "\b", "Examples:", *examples]))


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
        *field_flags("options", game.options, "House rules"),
    ]
    return SectionedCommand(
        game.name, callback=callback, params=params, help=help, short_help=f"{game.title}."
    )


def _request(game: Game, ctx: click.Context) -> dict[str, Any]:
    """A flag overrides the file."""
    params = ctx.params
    sheets = {role: _sheet(game, params[role]) for role in ("attacker", "target")}
    attack = attack_named(sheets["attacker"], params["attack"]) or game.attack()
    bases: dict[str, object] = {**sheets, "attack": attack, "choices": {}, "options": {}}
    request = {part: msgspec.to_builtins(base) | given(ctx, part) for part, base in bases.items()}
    return request | {
        "game": game.name,
        "obstacles": obstacles_given(ctx),
        "rolls": dict(params["rolls"]),
        "rerolls": dict(params["rerolls"]),
        "units": "m" if params["metres"] else "ft",
    }


def _sheet(game: Game, path: Path | None) -> Sheet:
    if path is None:
        return game.character()
    from knockback._importers.character_file import read_character

    data = read_bytes(path, REQUEST_LIMIT_MB)
    try:
        return read_character(data, game.name)
    except KnockbackError as error:
        raise KnockbackError(f"{path}: {error}") from None
