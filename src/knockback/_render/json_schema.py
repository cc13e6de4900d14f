"""JSON Schema for the contract, made from the same Structs that check it."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from knockback._games.table import GAMES, AnyRequest

_QUALIFIED_NAME = re.compile(r"knockback\._\w+\.(\w+)\.(?:[a-z_]+\.)?([A-Z]\w*)")


class Fault(Struct):
    field: str | None
    message: str
    can_force: bool = False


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
    "request": [AnyRequest],
    "answer": [*ANSWER_TYPES, Error],
    "odds": [Odds, Error],
}


def components(types: Sequence[Any], home: str) -> tuple[list[Any], dict[str, Any]]:
    """A schema for each type, and the definitions that they share, kept under `home`."""
    made = msgspec.json.schema_components(types, ref_template=home + "/{name}")
    # Both games have a Character, which msgspec tells apart by our private module paths.
    text = _QUALIFIED_NAME.sub(_short_name, msgspec.json.encode(made).decode())
    schemas, definitions = msgspec.json.decode(text)
    return schemas, definitions


def _short_name(match: re.Match[str]) -> str:
    return f"{match[1].capitalize()}{match[2]}"


def schema_of(part: str) -> dict[str, Any]:
    schemas, definitions = components(PARTS[part], "#/$defs")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Knockback {part}",
        **(schemas[0] if len(schemas) == 1 else {"anyOf": schemas}),
        "$defs": definitions,
    }
