"""The flags and files that describe one hit, shared by `hit`, `odds` and `sweep`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from knockback._cli.flags import (
    Flag,
    SectionedCommand,
    dice_flag,
    field_flags,
    given,
    in_the_way_flag,
    output_flag,
)
from knockback._cli.lazy import LazyGroup
from knockback._cli.values import LEDGE, OBSTACLE, PATH, ROLL, TEXT, WATER, read_changes
from knockback._contract import REQUEST_LIMIT_MB
from knockback._engine.request import Sheet, attack_named
from knockback._errors import KnockbackError
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES, Game, has_catching
from knockback._text.encoding import read_bytes

T = TypeVar("T")

_TARGET = "Target (each trait also as --target-NAME)"
_CATCHER = "Who catches a fall: a character file, or traits such as strength=6,dexterity=2."


def format_flags() -> list[Flag]:
    return [
        output_flag(["--json"], is_flag=True, help="Print JSON, for programs."),
        output_flag(["--markdown"], is_flag=True, help="For Discord or a forum."),
    ]


def obstacle_flags() -> list[Flag]:
    return [
        in_the_way_flag(
            ["--wall", "walls"],
            type=OBSTACLE,
            path="obstacles",
            help="An obstacle behind the target: 20:stone, 20:stone:12in, or 20:8 for a "
            "Toughness. Add :gives-way, :debris=1d6 or :name=WORDS as needed. Repeatable.",
        ),
        in_the_way_flag(
            ["--bystander", "bystanders"],
            type=OBSTACLE,
            help="A creature behind the target, written like --wall: 15:6.",
        ),
        in_the_way_flag(
            ["--ledge", "ledges"],
            type=LEDGE,
            path="ground",
            help="20:120 is a drop of 120 ft, 20 ft behind the target; 20:-30 is a cliff. "
            "Add :NAME for what lies below.",
        ),
        in_the_way_flag(
            ["--water", "waters"], type=WATER, help="Water, written like --ledge: 10:30."
        ),
    ]


def roll_flags() -> list[Flag]:
    helps = {
        "roll": "A die already rolled, without its bonus, such as attack=15. Repeatable.",
        "reroll": "The second die of a reroll, in a game that has them.",
    }
    return [
        dice_flag([f"--{name}", f"{name}s"], type=ROLL, multiple=True, path=f"{name}s", help=help)
        for name, help in helps.items()
    ]


def in_the_way(params: dict[str, Any]) -> dict[str, Any]:
    """What `obstacle_flags` were given, as a request has it."""
    creatures = (each | {"creature": True} for each in params["bystanders"])
    return {
        "ground": [*params["ledges"], *params["waters"]],
        "obstacles": [*params["walls"], *creatures],
    }


def games_group(name: str, summary: str, make: Callable[[Game], click.Command]) -> click.Group:
    """A command with a subcommand for each game, whose many flags are made only if it is called."""
    examples = (
        f"  knockback {name} {key} {game.display.examples[name]}" for key, game in GAMES.items()
    )
    makers = {key: partial(make, game) for key, game in GAMES.items()}
    return LazyGroup(name, makers, help="\n".join([summary, "", "\b", "Examples:", *examples]))


def request_command(
    game: Game,
    help: str,
    flags: Iterable[Flag],
    run: Callable[[dict[str, Any], dict[str, Any]], None],
) -> click.Command:
    """A game's subcommand. `run` gets the request as plain data, and the values of all flags."""

    def callback(**params: Any) -> None:
        run(_request(game, click.get_current_context()), params)

    metres = ["--metres", "--meters", "--metric", "metres"]
    params: list[click.Parameter] = [
        *flags,
        output_flag(metres, is_flag=True, help="Show distances in metres."),
        *roll_flags(),
        Flag(["--attacker"], type=PATH, heading="Attacker", help="A character file, TOML or JSON."),
        *field_flags("attacker", game.character, "Attacker"),
        Flag(["--attack"], type=TEXT, heading="Attack", help="One from the file; else its first."),
        *field_flags("attack", game.attack, "Attack"),
        *field_flags("choices", game.choices, "Choices"),
        Flag(["--target"], type=PATH, heading=_TARGET, help="A character file, TOML or JSON."),
        *field_flags("target", game.character, _TARGET),
        *obstacle_flags(),
        *[catcher_flag(_CATCHER)] * has_catching(game),
        house_rules_flag(),
        *field_flags("options", game.options, "House rules"),
    ]
    return SectionedCommand(
        game.name, callback=callback, params=params, help=help, short_help=f"{game.title}."
    )


def house_rules_flag(help: str = "A TOML or JSON file of options.", multiple: bool = False) -> Flag:
    return Flag(["--house-rules"], type=PATH, heading="House rules", help=help, multiple=multiple)


def house_rules_in(path: Path, game: Game | None) -> HouseRules:
    from knockback._importers.house_rules import read_house_rules

    return _read_file(path, lambda data: read_house_rules(data, game, path.stem))


def _read_file(path: Path, read: Callable[[bytes], T]) -> T:
    data = read_bytes(path, REQUEST_LIMIT_MB)
    try:
        return read(data)
    except KnockbackError as error:
        raise KnockbackError(f"{path}: {error}") from None


def catcher_flag(help: str = "Catches a fall.") -> Flag:
    return Flag(["--catcher"], type=TEXT, metavar="WHO", heading="In the way", help=help)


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
        "game": game.name,
        **in_the_way(params),
        "rolls": dict(params["rolls"]),
        "rerolls": dict(params["rerolls"]),
        "units": "m" if params["metres"] else "ft",
    }


def sheet_in(game: Game, path: Path | None) -> Sheet:
    if path is None:
        return game.character()
    from knockback._importers.character_file import read_character

    return _read_file(path, lambda data: read_character(data, game.name))
