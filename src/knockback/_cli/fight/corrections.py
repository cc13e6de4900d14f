"""Answering a hit that waits, correcting one, undo and redo."""

from typing import Any

import click

from knockback._cli.dice import dice_flags, seed_given
from knockback._cli.fight.doing import Data, action_command, rolling_flags, this_fight
from knockback._cli.fight.targets import answer_target, dice_by_target, mark_flags, marks
from knockback._cli.flags import Flag, dice_flag, given
from knockback._cli.request import catcher_flag, roll_flags
from knockback._cli.values import INTEGER, TEXT, read_assignment
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, asked_choices
from knockback._services.fights import logged, view
from knockback._store.store import Store


@action_command(
    "answer",
    *roll_flags(),
    dice_flag(["--choose"], type=TEXT, multiple=True, metavar="KEY=OPTION", help="A choice."),
    *dice_flags()[1:],
    dice_flag(["--cancel"], is_flag=True, help="Drop the hit, and the dice given so far."),
)
def answer(**params: Any) -> Data:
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
        dice_flag(
            [*names, "roll_again"], type=TEXT, metavar="NAME", help="Have us reroll that die."
        ),
        *(
            dice_flag(
                [f"--{name.replace('_', '-')}", f"choices_{name}"],
                type=click.Choice([each for each in field.choices if each != "ask"]),
                path=f"choices.{name}",
                help="Change that choice.",
            )
            for name, field in choices.items()
        ),
    ]


@action_command(
    "amend",
    dice_flag(["--hit"], type=INTEGER, help="Its number in the log; else the last action."),
    *rolling_flags(),
    catcher_flag(),
    *_second_thought_flags(),
    *mark_flags(),
    answering=answer_target,
)
def amend(**params: Any) -> Data:
    """Correct a die of a hit, or reroll it.

    The other dice are kept. An earlier hit can be amended if nothing since depends on it.

    \b
    Examples:
      knockback fight amend demo --roll toughness=17
      knockback fight amend demo --reroll toughness=6
    """
    fight, hit = this_fight(), params["hit"]
    store, name = Store.usual(), fight.name
    last = view(store, name, 1).log if hit is None else [logged(store, name, hit)]
    entries = [each.entry for each in last]
    rolled_for = [die.target for entry in entries for die in entry.dice if die.target]
    ids = [blow.target for entry in entries for blow in entry.blows]
    is_volley = not {*ids} >= {*rolled_for}
    ids = [*dict.fromkeys(rolled_for)] if ids and is_volley else ids or rolled_for[:1]
    chosen = given(click.get_current_context(), "choices")
    targets = [
        each | {"choices": dict(chosen), "catcher": params["catcher"]}
        for each in dice_by_target(fight, ids, params)
    ]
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
        "marks": marks(fight, params),
        "seed": seed_given(params),
        "wait": params["wait"],
    }


@action_command("undo")
def undo() -> Data:
    """Take back the last action, whole; or, while a hit waits, its last die.

    \b
    Example:
      knockback fight undo demo
    """
    return {"do": "undo"}


@action_command("redo")
def redo() -> Data:
    """Do again what was just undone.

    \b
    Example:
      knockback fight undo demo
      knockback fight redo demo
    """
    return {"do": "redo"}
