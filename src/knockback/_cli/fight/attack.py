"""Attacking, correcting the last hit, undo and redo."""

import re
from typing import Any

import click
from msgspec import Struct

from knockback._cli.dice import dice_flags, seed_given
from knockback._cli.fight.doing import Data, action_command, answer_into, is_asking, rolling_flags
from knockback._cli.flags import Flag, field_flags, given
from knockback._cli.request import obstacle_flags, obstacles_given, roll_flags
from knockback._cli.values import INTEGER, TEXT, read_assignment, read_point
from knockback._errors import KnockbackError
from knockback._fight.replies import NeedsReply
from knockback._fight.state import FightState
from knockback._games.table import GAMES, asked_choices
from knockback._schema.fields import fields_of
from knockback._schema.typed import read_integer
from knockback._services.fights import fight_named, logged, view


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
            f"{fight.rules.title} has no such thing. Leave it out.", f"{part}.{name}"
        )
    return fields


def _mark_flags() -> list[Flag]:
    settings: Data = {"type": TEXT, "multiple": True, "heading": "In the way"}
    return [
        Flag(["--gives-way"], metavar="THING", help="A combatant, or wall:ID.", **settings),
        Flag(
            ["--debris"],
            metavar="THING=DICE",
            help="Its damage, where a game has that.",
            **settings,
        ),
    ]


def _marks(fight: FightState, params: Data) -> list[Data]:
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


def _dice_by_target(fight: FightState, ids: list[int], params: Data) -> list[Data]:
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


def _answer_target(action: Data, waiting: NeedsReply) -> None:
    targets = action["targets"]
    target = next((each for each in targets if each["who"] == waiting.target), targets[0])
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
    *_flags_of_every_game(),
    *rolling_flags(),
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
    if params["ask"] or ((params["wait"] or is_asking()) and seed is None):
        choices = {field.name: "ask" for field in asked_choices(fight.rules)} | choices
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
        "wait": params["wait"],
    }


@action_command(
    "answer",
    *roll_flags(),
    Flag(
        ["--choose"],
        type=TEXT,
        multiple=True,
        metavar="KEY=OPTION",
        heading="Dice",
        help="A choice.",
    ),
    *dice_flags()[1:],
    Flag(
        ["--cancel"], is_flag=True, heading="Dice", help="Drop the hit, and the dice given so far."
    ),
)
def answer(name: str, **params: Any) -> Data:
    """Give dice and choices to the hit that waits.

    `fight show` lists its questions. When it is whole, it applies as one action.

    \b
    Example:
      knockback fight attack demo Anvil Wrecking --wait
      knockback fight answer demo --roll attack=15
    """
    seed, chosen = seed_given(params), map(read_assignment, params["choose"])
    return {
        "do": "answer",
        "rolls": dict(params["rolls"]),
        "rerolls": dict(params["rerolls"]),
        "choices": {key.lower(): option.strip().lower() for key, option in chosen},
        "roll_rest": seed is not None,
        "seed": seed,
        "cancel": params["cancel"],
    }


def _second_thought_flags() -> list[Flag]:
    """Each game's own word for a reroll, and its choices that can be changed afterwards."""
    rerolls = {game.display.reroll for game in GAMES.values()} - {None}
    names = [f"--{str(label).lower().replace(' ', '-')}" for label in rerolls]
    choices = {field.name: field for game in GAMES.values() for field in asked_choices(game)}
    return [
        Flag(
            [*names, "roll_again"],
            type=TEXT,
            metavar="NAME",
            heading="Dice",
            help="Have us reroll that die.",
        ),
        *(
            Flag(
                [f"--{name.replace('_', '-')}", f"choices_{name}"],
                type=click.Choice([each for each in field.choices if each != "ask"]),
                heading="Dice",
                path=f"choices.{name}",
                help="Change that choice.",
            )
            for name, field in choices.items()
        ),
    ]


@action_command(
    "amend",
    Flag(
        ["--hit"], type=INTEGER, heading="Dice", help="Its number in the log; else the last action."
    ),
    *rolling_flags(),
    *_second_thought_flags(),
    *_mark_flags(),
    answering=_answer_target,
)
def amend(name: str, **params: Any) -> Data:
    """Correct a die of a hit, or reroll it.

    The other dice are kept. An earlier hit can be amended if nothing since depends on it.

    \b
    Examples:
      knockback fight amend demo --roll toughness=17
      knockback fight amend demo --reroll toughness=6
    """
    fight, hit = fight_named(name), params["hit"]
    entries = [each.entry for each in (view(name, 1).log if hit is None else [logged(name, hit)])]
    ids = [blow.target for entry in entries for blow in entry.blows]
    ids = ids or [die.target for entry in entries for die in entry.dice[:1] if die.target]
    chosen = given(click.get_current_context(), "choices")
    targets = [each | {"choices": dict(chosen)} for each in _dice_by_target(fight, ids, params)]
    if params["roll_again"]:
        whose, _, key = params["roll_again"].lower().rpartition(":")
        if not whose and len(ids) > 1:
            raise KnockbackError(f"The hit had several targets. Say whose: TARGET:{key}.")
        for target in targets:
            target["roll_again"] = [key] if not whose or target["who"] == fight.find(whose) else []
    return {
        "do": "amend",
        "hit": hit,
        "targets": targets,
        "marks": _marks(fight, params),
        "seed": seed_given(params),
        "wait": params["wait"],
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


COMMANDS = (attack, answer, amend, undo, redo)
