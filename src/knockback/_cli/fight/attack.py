"""`knockback fight attack`."""

import re
from typing import Any

import click
from msgspec import Struct

from knockback._cli.dice import seed_given
from knockback._cli.fight.doing import Data, action_command, is_asking, rolling_flags
from knockback._cli.fight.targets import (
    answer_target,
    catcher_flag,
    dice_by_target,
    mark_flags,
    marks,
)
from knockback._cli.flags import Flag, field_flags, given
from knockback._cli.request import ground_given, obstacle_flags, obstacles_given
from knockback._cli.values import TEXT, read_point
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack
from knockback._fight.rulings.staging import pinned
from knockback._fight.state import FightState
from knockback._games.registry import GAMES
from knockback._schema.checking import checked
from knockback._schema.fields import fields_of
from knockback._schema.typed import read_integer
from knockback._services.fights import fight_named
from knockback._space.line import Point
from knockback._store.store import Store


def _flags_of_every_game() -> list[Flag]:
    """The game is not known until the fight is opened, so each game's flags are accepted."""
    flags = {
        flag.path: flag
        for game in GAMES.values()
        for flag in (
            *field_flags("choices", game.choices, "Choices"),
            *field_flags("attack", game.attack, "Attack, for this once"),
        )
    }
    return list(flags.values())


def _own(fight: FightState, part: str, struct: type[Struct]) -> Data:
    """The flags given for a part, which must all belong to this fight's game."""
    fields = given(click.get_current_context(), part)
    for name in fields.keys() - fields_of(struct).keys():
        raise KnockbackError(
            f"{fight.system.title} has no such thing. Leave it out.", f"{part}.{name}"
        )
    return fields


def _place(fight: FightState, text: str | None) -> Point | None:
    if (aim := _aim(text)) is None:
        return None
    at = (
        fight.combatants[fight.find(aim["combatant"])].at
        if "combatant" in aim
        else aim.get("point")
    )
    if at is None:
        raise KnockbackError("--at takes a point, or a combatant who is on the map.")
    return at


def _aim(text: str | None) -> Data | None:
    if text is None:
        return None
    if re.fullmatch(r"wall[: ]?\d+", text.lower()):
        return {"wall": read_integer(text[4:].lstrip(":"))}
    return (
        {"point": read_point(text)}
        if re.fullmatch(r"[-+\d. ()]+,[-+\d. ()]+", text)
        else {"combatant": text}
    )


@action_command(
    "attack",
    Flag(["--attack"], type=TEXT, heading="Choices", help="Which attack; else the first."),
    Flag(
        ["--aim"], type=TEXT, metavar="AT", heading="Choices", help="X,Y or a combatant or wall:ID."
    ),
    Flag(
        ["--one-off"],
        type=TEXT,
        metavar="NAME",
        heading="Choices",
        help="An attack on no sheet: the flags below say it all.",
    ),
    Flag(
        ["--at", "area_at"],
        type=TEXT,
        metavar="AT",
        heading="Area",
        path="area_at",
        help="A burst's centre, or where a cone or line points: X,Y or a combatant.",
    ),
    Flag(
        ["--spare"],
        type=TEXT,
        multiple=True,
        metavar="WHO",
        heading="Area",
        help="Leave out someone who is in it.",
    ),
    catcher_flag(),
    *_flags_of_every_game(),
    *rolling_flags(),
    *obstacle_flags(),
    *mark_flags(),
    answering=answer_target,
)
@click.argument("attacker", type=TEXT)
@click.argument("targets", type=TEXT, nargs=-1)
def attack(name: str, attacker: str, targets: tuple[str, ...], **params: Any) -> Data:
    """Attack one target or several, and apply all that follows.

    On a terminal, missing dice are asked for. With several targets, --roll thug:toughness=9
    gives a die to one of them.

    \b
    Example:
      knockback fight attack demo Anvil Baron --trade 6 --roll attack=15 --auto
    """
    ctx, fight, seed = (
        click.get_current_context(),
        fight_named(Store.usual(), name),
        seed_given(params),
    )
    ids = list(map(fight.find, targets))
    declared = {
        "do": "attack",
        "attacker": attacker,
        "attack": params["attack"],
        "one_off": {"name": params["one_off"]} if params["one_off"] else None,
        "tweaks": _own(fight, "attack", fight.system.attack),
        "area_at": _place(fight, params["area_at"]),
        "spare": params["spare"],
    }
    if params["area_at"]:  # whom it catches must be known, to give them their dice
        in_area = pinned(
            fight, checked(declared | {"targets": [{"who": who} for who in ids]}, Attack)
        )
        ids = [fight.find(target.who) for target in in_area.targets]
    behind = {
        "obstacles": obstacles_given(ctx),
        "ground": ground_given(ctx),
        "catcher": params["catcher"],
    }
    return declared | {
        "targets": [target | behind for target in dice_by_target(fight, ids, params)],
        "choices": _own(fight, "choices", fight.system.choices),
        "ask": params["ask"] or ((params["wait"] or is_asking()) and seed is None),
        "aim": _aim(params["aim"]),
        "marks": marks(fight, params),
        "seed": seed,
        "wait": params["wait"],
    }


COMMANDS = (attack,)
