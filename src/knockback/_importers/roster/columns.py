"""A roster's headings, derived from each game's fields.

A character's attacks follow its traits: Attack, Attack bonus, Damage, then Attack 2, Attack bonus 2
and so on. A heading that a trait already has takes the word Attack before it.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from knockback._games.table import GAMES, Game
from knockback._schema.fields import Field, fields_of
from knockback._text.names import folded

GAME_HEADING = "Game"

_GAME_KEYS = frozenset({"game", "system", "gamesystem"})
_OTHER_TRAIT_HEADINGS = {
    "name": ("character name", "hero name", "npc", "pc", "villain", "combatant", "creature"),
    "con_mod": ("con bonus", "constitution"),
    "dex_mod": ("dex bonus", "dexterity"),
    "knockback_immunity": ("knockback immune", "immunity"),
    "impervious": ("impervious toughness", "imperv"),
}
_OTHER_ATTACK_HEADINGS = {
    "name": ("weapon", "atk"),
    "bonus": ("to hit", "atk bonus", "bth"),
    "damage": ("dmg", "damage rank"),
    "strength_based": ("str based",),
}
_WEIGHT = re.compile(r"(?:weight|wt|mass(?=.))(?:in)?(lb|pound|kg|kilo(?:gram)?|ton|tonne)?s?")
_ASIDE = re.compile(r"[(\[].*")
_NUMBER = re.compile(r"[0-9]{1,3}")
_HEADING_LIMIT = 60


class Column(NamedTuple):
    """What a column holds: a trait, or a field of the attack with that number."""

    field: Field
    attack: int | None = None
    weight_unit: str | None = None  # Set, though perhaps empty, if it gives Mass as a weight.


def is_game_heading(heading: str) -> bool:
    """Whether this is the column that says which game each row is for."""
    return _key(heading) in _GAME_KEYS


def is_name_heading(heading: str) -> bool:
    """Whether this is the column of names."""
    return any(_key(heading) in _name_keys(name) for name in GAMES)


def is_heading(text: str) -> bool:
    """Whether any game has a column of this name."""
    return is_game_heading(text) or any(_column(text, game) for game in GAMES.values())


def columns_of(headings: Sequence[str], game: Game) -> dict[int, Column]:
    """The columns that `game` knows, by their place in the header."""
    places: dict[Column, int] = {}
    # Of two headings for one trait, a full one wins over a short form or a synonym.
    labels = {_key(field.label) for field in fields_of(game.character).values()}
    for place in sorted(range(len(headings)), key=lambda at: _key(headings[at]) not in labels):
        if column := _column(headings[place], game):
            while column.attack and column in places:  # Attack, Damage, Attack, Damage.
                column = column._replace(attack=column.attack + 1)
            places.setdefault(column, place)
    return dict(sorted((place, column) for column, place in places.items()))


def heading_of(column: Column, game: Game) -> str:
    """The heading that `columns_of` reads back as this column."""
    label = column.field.label
    if column.attack is None:
        return label
    if column.field.name == "name":
        label = "Attack"
    elif _key(label) in _traits(game.name):
        label = f"Attack {label}"
    return label if column.attack == 1 else f"{label} {column.attack}"


def _column(heading: str, game: Game) -> Column | None:
    traits, attack_fields = _traits(game.name), _attack_fields(game.name)
    for key in (_key(heading), _key(_ASIDE.sub("", heading))):
        if key in traits:
            return Column(traits[key])
        if "mass" in traits and (weight := _WEIGHT.fullmatch(key)):
            return Column(traits["mass"], weight_unit=weight[1] or "")
        if field := attack_fields.get(_NUMBER.sub("", key, count=1)):
            number = _NUMBER.search(key)
            return Column(field, attack=max(1, int(number[0])) if number else 1)
    return None


@cache
def _traits(game_name: str) -> dict[str, Field]:
    return {
        _key(heading): field
        for field in fields_of(GAMES[game_name].character).values()
        for heading in (*_spellings(field), *_OTHER_TRAIT_HEADINGS.get(field.name, ()))
    }


@cache
def _name_keys(game_name: str) -> frozenset[str]:
    return frozenset(key for key, field in _traits(game_name).items() if field.name == "name")


@cache
def _attack_fields(game_name: str) -> dict[str, Field]:
    fields = fields_of(GAMES[game_name].attack)
    return {"attack": fields["name"]} | {
        _key(prefix + heading): field
        for field in fields.values()
        for heading in (*_spellings(field), *_OTHER_ATTACK_HEADINGS.get(field.name, ()))
        for prefix in ("", "attack")
    }


def _spellings(field: Field) -> tuple[str, ...]:
    return field.name, field.label, *field.short


def _key(heading: str) -> str:
    """`Can fly?`, `CAN_FLY` and `canFly` alike."""
    return re.sub(r"[\W_]", "", folded(heading)) if len(heading) <= _HEADING_LIMIT else ""
