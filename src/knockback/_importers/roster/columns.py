"""A roster's headings, derived from each game's fields and customs.

A character's attacks follow its traits: Attack, Attack bonus, Damage, then Attack 2, Attack bonus 2
and so on. A heading that a trait already has takes the word Attack before it.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from knockback._engine.readers import Custom, Indirect, RosterCustoms
from knockback._games.registry import GAMES, Game
from knockback._importers.lengths import FEET_IN
from knockback._schema.fields import Field, fields_of
from knockback._text.names import folded

GAME_HEADING = "Game"

Headings = tuple[str, ...]

_GAME_KEYS = frozenset({"game", "system", "gamesystem"})
_NAME_HEADINGS: Headings = (
    *("character name", "hero name", "npc", "pc", "villain", "combatant", "creature"),
    *("nom", "nombre", "nome", "naam"),
)
_ATTACK_NAME_HEADINGS: Headings = ("weapon", "atk")
_ASIDE = re.compile(r"[(\[].*", re.DOTALL)
_NUMBER = re.compile(r"[0-9]{1,3}")
_HEADING_LIMIT = 60
_NO_CUSTOM = Custom()


class Column(NamedTuple):
    """What a column holds: a trait, or a field of the attack with that number."""

    field: Field
    attack: int | None = None
    indirect: Indirect | None = None
    unit: str = ""  # Or whatever else the heading says in brackets.


def is_game_heading(heading: str) -> bool:
    """Whether this is the column that says which game each row is for."""
    return _key(heading) in _GAME_KEYS


def is_name_heading(heading: str) -> bool:
    """Whether this is the column of names."""
    columns = filter(None, (_column(heading, game) for game in GAMES.values()))
    return any(column.field.name == "name" and not column.attack for column in columns)


def is_trait_heading(heading: str) -> bool:
    """Whether this is a column of a character's own, other than its name."""
    columns = filter(None, (_column(heading, game) for game in GAMES.values()))
    return any(column.field.name != "name" and not column.attack for column in columns)


def is_heading(text: str) -> bool:
    """Whether any game has a column of this name."""
    return is_game_heading(text) or any(_column(text, game) for game in GAMES.values())


def is_length(field: Field) -> bool:
    """Whether the field is in feet, so that its column may be in another unit."""
    return field.name.endswith("_ft")


def custom_of(column: Column, game: Game) -> Custom:
    """How the game's players fill this column."""
    customs = _customs(game.name)
    return (customs.attacks if column.attack else customs.traits).get(column.field.name, _NO_CUSTOM)


def columns_of(headings: Sequence[str], game: Game) -> dict[int, Column]:
    """The columns that `game` knows, by their place in the header."""
    columns: dict[int, Column] = {}
    taken = set()
    # Of two headings for one trait, a full one wins over a short form or a synonym.
    labels = {_key(field.label) for field in fields_of(game.character).values()}
    for place in sorted(range(len(headings)), key=lambda at: _key(headings[at]) not in labels):
        if column := _column(headings[place], game):
            name = column.field.name, column.indirect
            while column.attack and (name, column.attack) in taken:  # Attack, Damage, Attack...
                column = column._replace(attack=column.attack + 1)
            if (name, column.attack) not in taken:
                taken.add((name, column.attack))
                columns[place] = column
    return dict(sorted(columns.items()))


def heading_of(column: Column, game: Game) -> str:
    """The heading that `columns_of` reads back as this column."""
    label = column.field.label
    if column.attack is None:
        return label
    if column.field.name == "name":
        label = "Attack"
    elif _key(label) in _trait_columns(game.name):
        label = f"Attack {label}"
    return label if column.attack == 1 else f"{label} {column.attack}"


def _column(heading: str, game: Game) -> Column | None:
    traits, attack_fields = _trait_columns(game.name), _attack_fields(game.name)
    whole = _key(heading)
    if not whole:
        return None
    for key in (whole, _key(_ASIDE.sub("", heading))):
        if column := traits.get(key):
            return column._replace(unit=column.unit or whole.removeprefix(key))
        if field := attack_fields.get(_NUMBER.sub("", key, count=1)):
            number = _NUMBER.search(key)
            return Column(field, attack=max(1, int(number[0])) if number else 1)
    return None


@cache
def _customs(game_name: str) -> RosterCustoms:
    return GAMES[game_name].readers().roster


@cache
def _trait_columns(game_name: str) -> dict[str, Column]:
    game = GAMES[game_name]
    fields = fields_of(game.character)
    headed = [(Column(fields["name"]), _NAME_HEADINGS)]
    headed += [(Column(field), _headings(Column(field), game)) for field in fields.values()]
    headed += [
        (Column(fields[each.trait], indirect=each), each.headings)
        for each in _customs(game_name).indirect
    ]
    plain = {_key(heading): column for column, headings in headed for heading in headings}
    with_units = {
        key + joint + _key(unit): column._replace(unit=unit)
        for key, column in plain.items()
        for unit in filter(_key, _units(column, game))
        for joint in ("", "in")
    }
    return plain | with_units


def _units(column: Column, game: Game) -> Collection[str]:
    return FEET_IN if is_length(column.field) else custom_of(column, game).units


@cache
def _attack_fields(game_name: str) -> dict[str, Field]:
    game = GAMES[game_name]
    fields = fields_of(game.attack)
    headed = [(fields["name"], ("", *_ATTACK_NAME_HEADINGS))]
    headed += [(field, _headings(Column(field, attack=1), game)) for field in fields.values()]
    return {
        key: field
        for field, headings in headed
        for heading in headings
        for key in filter(None, (_key(heading), _key(f"attack {heading}")))
    }


def _headings(column: Column, game: Game) -> Headings:
    field = column.field
    return field.name, field.label, *field.short, *custom_of(column, game).headings


def _key(heading: str) -> str:
    """`Size (ft)`, `SIZE_FT` and `sizeFt` alike."""
    return re.sub(r"[\W_]", "", folded(heading)) if len(heading) <= _HEADING_LIMIT else ""
