"""Attacking, correcting the last hit, undo and redo."""

import re
from typing import Any

import click
from msgspec import Struct

from knockback._cli.dice import dice_flags, seed_given
from knockback._cli.fight.doing import Data, action_command, answer_into, is_asking
from knockback._cli.flags import Flag, field_flags, given
from knockback._cli.request import obstacle_flags, obstacles_given, roll_flags
from knockback._cli.values import TEXT, read_assignment, read_point
from knockback._errors import KnockbackError
from knockback._fight.log import Waiting
from knockback._fight.state import Fight
from knockback._games.table import GAMES
from knockback._schema.fields import fields_of
from knockback._schema.typed import read_integer
from knockback._services.viewing import fight_named, view


def _flags_of_both_games() -> list[Flag]:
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


def _own(fight: Fight, part: str, struct: type[Struct]) -> Data:
    """The flags given for a part, which must all belong to this fight's game."""
    fields = given(click.get_current_context(), part)
    for name in fields.keys() - fields_of(struct).keys():
        raise KnockbackError(
            f"{fight.rules.title} has no such thing. Leave it out.", f"{part}.{name}"
        )
    return fields


def _mark_flags() -> list[Flag]:
    settings: Data = {"type": TEXT, "multiple": True, "heading": "In the way"}
    return [
        Flag(["--gives-way"], metavar="THING", help="A combatant, or wall:ID.", **settings),
        Flag(["--debris"], metavar="THING=DICE", help="Its damage (Victorious).", **settings),
    ]


def _marks(fight: Fight, params: Data) -> list[Data]:
    def thing(text: str) -> list[str]:
        if match := re.fullmatch(r"(wall|obstacle)[: ]?(\d{1,15})", text.lower()):
            return [
                f"wall:{fight.wall(int(match[2])).id}"
                if match[1] == "wall"
                else f"obstacle:{match[2]}"
            ]
        return [f"combatant:{fight.find(text)}"]

    return [{"things": thing(text), "gives_way": True} for text in params["gives_way"]] + [
        {"things": thing(text), "debris": dice}
        for text, dice in map(read_assignment, params["debris"])
    ]


def _dice_by_target(fight: Fight, ids: list[int], params: Data) -> list[Data]:
    """`toughness=9` is for every target, and `thug:toughness=9` for one, which it outranks."""
    targets: dict[int, Data] = {who: {"who": who, "rolls": {}, "rerolls": {}} for who in ids}
    for part in ("rolls", "rerolls"):
        for text, face in sorted(params[part], key=lambda roll: ":" in roll[0]):
            whose, _, key = text.rpartition(":")
            for who in [fight.find(whose)] if whose else ids:
                if who not in targets:
                    raise KnockbackError(f"{fight.name_of(who)} is not a target of this hit.", part)
                targets[who][part][key] = face
    return [targets[who] for who in ids]


def _answer_target(action: Data, waiting: Waiting) -> None:
    targets = action["targets"]
    target = next(each for each in targets if each["who"] == waiting.target)
    answer_into(target, waiting, "TARGET:" * (len(targets) > 1))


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
    *_flags_of_both_games(),
    *dice_flags(),
    *roll_flags(),
    *obstacle_flags(),
    *_mark_flags(),
    answering=_answer_target,
)
@click.argument("attacker", type=TEXT)
@click.argument("targets", type=TEXT, nargs=-1, required=True)
def attack(name: str, attacker: str, targets: tuple[str, ...], **params: Any) -> Data:
    """Attack one target or several, and apply all that follows.

    On a terminal, missing dice are asked for. With several targets, --roll thug:toughness=9
    gives a die to one of them.

    \b
    Example:
      knockback fight attack demo Anvil Baron --trade 6 --roll attack=15 --auto
    """
    ctx, fight, seed = click.get_current_context(), fight_named(name), seed_given(params)
    choices = _own(fight, "choices", fight.rules.choices)
    if "knockdown" in fields_of(fight.rules.choices) and (
        params["ask"] or (is_asking() and seed is None)
    ):
        choices.setdefault("knockdown", "ask")
    dice = _dice_by_target(fight, [fight.find(each) for each in targets], params)
    return {
        "do": "attack",
        "attacker": attacker,
        "targets": [target | {"obstacles": obstacles_given(ctx)} for target in dice],
        "attack": params["attack"],
        "tweaks": _own(fight, "attack", fight.rules.attack),
        "choices": choices,
        "aim": _aim(params["aim"]),
        "marks": _marks(fight, params),
        "seed": seed,
    }


@action_command(
    "amend",
    *dice_flags(),
    *roll_flags(),
    Flag(
        ["--hero-point"], type=TEXT, metavar="NAME", heading="Dice", help="Have us reroll that die."
    ),
    Flag(
        ["--knockdown"],
        type=click.Choice(["always", "never"]),
        heading="Dice",
        help="Change that choice.",
    ),
    *_mark_flags(),
    answering=_answer_target,
)
def amend(name: str, **params: Any) -> Data:
    """Correct a die of the last hit, or reroll it with a hero point.

    The other dice are kept.

    \b
    Examples:
      knockback fight amend demo --roll toughness=17
      knockback fight amend demo --reroll toughness=6
    """
    fight = fight_named(name)
    ids = [blow.target for logged in view(name, entries=1).log for blow in logged.entry.blows]
    targets = [
        each | {"knockdown": params["knockdown"]} for each in _dice_by_target(fight, ids, params)
    ]
    if params["hero_point"]:
        whose, _, key = params["hero_point"].lower().rpartition(":")
        if not whose and len(ids) > 1:
            raise KnockbackError(f"The hit had several targets. Say whose: TARGET:{key}.")
        for target in targets:
            target["roll_again"] = [key] if not whose or target["who"] == fight.find(whose) else []
    return {
        "do": "amend",
        "targets": targets,
        "marks": _marks(fight, params),
        "seed": seed_given(params),
    }


@action_command("undo")
def undo(name: str) -> Data:
    """Take back the last action, whole.

    \b
    Example:
      knockback fight undo demo
    """
    return {"do": "undo"}


@action_command("redo")
def redo(name: str) -> Data:
    """Do again what was just undone.

    \b
    Example:
      knockback fight undo demo
      knockback fight redo demo
    """
    return {"do": "redo"}


COMMANDS = (attack, amend, undo, redo)
