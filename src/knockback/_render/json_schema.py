"""JSON Schema for the contract, made from the same Structs that check it."""

import json
import re
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from knockback._games.registry import GAMES, any_request, folder_of

_MARK = "knockback-struct:"
_REFERENCE = re.compile(rf"{_MARK}([\w.]+)")


class Fault(Struct):
    field: str | None
    message: str
    can_force: bool = False
    problem: str | None = None


class Error(Struct):
    """A request that cannot be used."""

    status: Literal["error"]
    error: Fault


class Odds(Struct):
    """Exact chances. `p` and the values of `summary` are fractions such as "3/40"."""

    status: Literal["odds"]
    summary: dict[str, str]
    outcomes: list[dict[str, Any]]


ANSWER_TYPES = [kind for game in GAMES.values() for kind in game.answers]
PARTS: dict[str, list[Any]] = {
    "request": [any_request()],
    "answer": [*ANSWER_TYPES, Error],
    "odds": [Odds, Error],
}


def components(types: Sequence[Any], home: str) -> tuple[list[Any], dict[str, Any]]:
    """A schema for each type, and the definitions that they share, kept under `home`."""
    schemas, definitions = msgspec.json.schema_components(types, ref_template=_MARK + "{name}")
    # msgspec calls a Struct by its name or, where two share one, by its private module path too.
    names = {
        key: _public_name(struct)
        for struct in _structs_in(inspect.multi_type_info(types), set())
        for key in (struct.__name__, f"{struct.__module__}.{struct.__qualname__}")
    }
    named = {names[key]: schema | {"title": names[key]} for key, schema in definitions.items()}
    assert len(named) == len(definitions), "two Structs have one schema name"
    text = _REFERENCE.sub(lambda found: f"{home}/{names[found[1]]}", json.dumps([schemas, named]))
    schemas, named = json.loads(text)
    return list(schemas), named


def _public_name(struct: type) -> str:
    """A game's own Structs begin with its name."""
    owners = (
        game.name.capitalize()
        for game in GAMES.values()
        if struct.__module__.startswith(folder_of(game) + ".")
    )
    return next(owners, "") + struct.__name__


def _structs_in(value: object, found: set[type]) -> set[type]:
    if isinstance(value, inspect.StructType):
        if value.cls in found:
            return found
        found.add(value.cls)
    if isinstance(value, inspect.Type | inspect.Field):
        value = msgspec.structs.astuple(value)
    for part in value if isinstance(value, tuple) else ():
        _structs_in(part, found)
    return found


def schema_of(part: str) -> dict[str, Any]:
    schemas, definitions = components(PARTS[part], "#/$defs")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Knockback {part}",
        **(schemas[0] if len(schemas) == 1 else {"anyOf": schemas}),
        "$defs": definitions,
    }
