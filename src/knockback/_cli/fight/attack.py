"""`knockback fight attack`."""

import re
from functools import partial
from typing import Any

import click

from knockback._cli.dice import seed_given
from knockback._cli.fight.choices import flags_of_every_game, own_fields
from knockback._cli.fight.doing import (
    Data,
    action_command,
    is_asking,
    rolling_flags,
    this_fight,
)
from knockback._cli.fight.targets import (
    answer_target,
    dice_by_target,
    mark_flags,
    marks,
    prop_ref,
    target_named,
)
from knockback._cli.flags import Flag
from knockback._cli.request import catcher_flag, in_the_way, obstacle_flags
from knockback._cli.values import TEXT, read_point
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack
from knockback._fight.rulings.pinning import pinned_attack
from knockback._fight.state import FightState
from knockback._schema.checking import checked
from knockback._schema.typed import read_integer
from knockback._space.line import Point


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


def _shares(fight: FightState, attacker: str, ids: list[int], params: Data) -> list[Data]:
    """In a volley, the dice go by attacker."""
    if not params["along_with"]:
        return dice_by_target(fight, ids, params)
    if len(ids) != 1:
        raise KnockbackError("Several attack together on one target. Name just one.")
    attackers = list(dict.fromkeys(map(fight.find, (attacker, *params["along_with"]))))
    shares = dice_by_target(fight, attackers, params)
    return [each | {"who": ids[0], "by": each["who"]} for each in shares]


def _aim(text: str | None) -> Data | None:
    if text is None:
        return None
    if re.fullmatch(r"wall[: ]?\d+", text.lower()):
        return {"wall": read_integer(text[4:].lstrip(":"))}
    return (
        {"point": read_point(text)}
        if re.fullmatch(r"[-+\d. ()]+,[-+\d. ()]+", text)
        else {"combatant": prop_ref(text)}
    )


_choice = partial(Flag, type=TEXT, heading="Choices")
_area = partial(Flag, type=TEXT, heading="Area")


@action_command(
    "attack",
    _choice(["--attack"], help="Which attack; else the first."),
    _choice(["--aim"], metavar="AT", help="X,Y or a combatant or wall:ID."),
    _choice(
        ["--one-off"], metavar="NAME", help="An attack on no sheet: the flags below say it all."
    ),
    _area(
        ["--at", "area_at"],
        metavar="AT",
        path="area_at",
        help="A burst's centre, or where a cone or line points: X,Y or a combatant.",
    ),
    _area(["--spare"], multiple=True, metavar="WHO", help="Leave out someone who is in it."),
    catcher_flag(),
    _choice(
        ["--with", "along_with"],
        multiple=True,
        metavar="WHO",
        help="Joins in, with the same attack.",
    ),
    _choice(["--throw"], metavar="PROP", help="One that it holds."),
    _choice(["--swing"], metavar="PROP", help="One that it holds."),
    *flags_of_every_game("choices", "Choices"),
    *flags_of_every_game("attack", "Attack, for this once"),
    *rolling_flags(),
    *obstacle_flags(),
    *mark_flags(),
    answering=answer_target,
)
@click.argument("attacker", type=TEXT)
@click.argument("targets", type=TEXT, nargs=-1)
def attack(attacker: str, targets: tuple[str, ...], **params: Any) -> Data:
    """Attack one target or several, and apply all that follows.

    On a terminal, missing dice are asked for. With several targets, --roll thug:toughness=9
    gives a die to one of them. A target may be a prop, by name or as prop:ID, or wall:ID.

    \b
    Example:
      knockback fight attack demo Anvil Baron --trade 6 --roll attack=15 --auto
    """
    fight, seed = this_fight(), seed_given(params)
    ids = [target_named(fight, text) for text in targets]
    declared = {
        "do": "attack",
        "attacker": attacker,
        "attack": params["attack"],
        "one_off": {"name": params["one_off"]} if params["one_off"] else None,
        "tweaks": own_fields(fight, "attack"),
        "area_at": _place(fight, params["area_at"]),
        "spare": params["spare"],
        **{use: params[use] and prop_ref(params[use]) for use in ("throw", "swing")},
    }
    if params["area_at"]:  # whom it catches must be known, to give them their dice
        in_area = pinned_attack(
            fight, checked(declared | {"targets": [{"who": who} for who in ids]}, Attack)
        )
        ids = [int(target.who) for target in in_area.targets]
    behind = in_the_way(params) | {"catcher": params["catcher"]}
    return declared | {
        "targets": [target | behind for target in _shares(fight, attacker, ids, params)],
        "choices": own_fields(fight, "choices"),
        "ask": params["ask"] or ((params["wait"] or is_asking()) and seed is None),
        "aim": _aim(params["aim"]),
        "marks": marks(fight, params),
        "seed": seed,
        "wait": params["wait"],
    }
