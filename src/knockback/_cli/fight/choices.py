"""Flags for the fields of any game. Which game it is, is not known until the fight is opened."""

from typing import Literal

import click

from knockback._cli.fight.doing import Data
from knockback._cli.flags import Flag, field_flags, given
from knockback._errors import KnockbackError
from knockback._fight.state import FightState
from knockback._games.registry import GAMES
from knockback._schema.fields import fields_of

_Part = Literal["choices", "attack"]
_FOR_A_CHECK = ("attack_modifier", "power_attack", "all_out", "charge", "to_hit", "extra_effort")


def flags_of_every_game(part: _Part, heading: str) -> list[Flag]:
    flags = (
        flag for game in GAMES.values() for flag in field_flags(part, getattr(game, part), heading)
    )
    return list({flag.path: flag for flag in flags}.values())


def choice_flags() -> list[Flag]:
    """Those that mean something for a grab or a check."""
    paths = [f"choices.{name}" for name in _FOR_A_CHECK]
    return [flag for flag in flags_of_every_game("choices", "Choices") if flag.path in paths]


def own_fields(fight: FightState, part: _Part) -> Data:
    """The flags given for a part, which must all belong to this fight's game."""
    fields = given(click.get_current_context(), part)
    for name in fields.keys() - fields_of(getattr(fight.system, part)).keys():
        raise KnockbackError(
            f"{fight.system.title} has no such thing. Leave it out.", f"{part}.{name}"
        )
    return fields
