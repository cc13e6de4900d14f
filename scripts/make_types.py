"""Remake the page's types from the API's schemas: `python -m scripts.make_types`.

It writes those that a module of the page imports, and those that they are made of.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.json import schema_components

from knockback._api.api import ENDPOINTS
from knockback._api.openapi import openapi
from knockback._server.discord.routes import Discord
from knockback._server.sharing import Sharing

TYPES = Path(__file__).parent.parent / "src/knockback/_page/js/types.js"

_HEAD = """\
// The API's shapes, made from its schemas by `python -m scripts.make_types`. Do not edit.
// To add one, import it by its name in openapi.json and run that again.

/** @typedef {Record<string, any>} Data */
/** @typedef {[number, number]} Point */
"""
_IMPORT = re.compile(r'@import \{([^}]*)\} from "[./]+/types\.js"')
_PLAIN = {"integer": "number", None: "any"}
# A request may leave these out, but what is in a fight has them.
_NEVER_NULL = {"Sheet": ("id", "name"), "Wall": ("id",), "Area": ("id",)}

Schema = dict[str, Any]


def types_text() -> str:
    schemas = openapi(ENDPOINTS)["components"]["schemas"]
    schemas |= schema_components([Discord, Sharing], ref_template="schemas/{name}")[1]  # a server's
    sparse = {each.__name__ for each in _kinds_of(Struct) if each.__struct_config__.omit_defaults}
    imports = _IMPORT.findall(
        "".join(file.read_text("utf-8") for file in TYPES.parent.rglob("*.js"))
    )
    wanted = set(re.findall(r"\w+", " ".join(imports))) & schemas.keys()
    written: dict[str, str] = {}
    while missing := wanted - written.keys():
        schema = schemas[name := missing.pop()]
        if "do" in schema["properties"]:  # an action, which the page builds up bit by bit
            written[name] = "Data"
            continue
        for field in _NEVER_NULL.get(name, ()):
            schema["properties"][field] = schema["properties"][field]["anyOf"][0]
        written[name] = _object(schema, name in sparse)
        wanted.update(re.findall(r'schemas/(\w+)"', json.dumps(schema)))
    lines = (f"/** @typedef {{{written[name]}}} {name} */\n" for name in sorted(written))
    return f"{_HEAD}{''.join(lines)}\nexport {{}};\n"


def _kinds_of(base: type[Struct]) -> Iterator[type[Struct]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


def _object(schema: Schema, omits_defaults: bool) -> str:
    """As it is in a reply, which has every field unless it omits its defaults."""
    fields = ", ".join(
        f"{name}{'?' * (omits_defaults and name not in schema['required'])}: {_type(part)}"
        for name, part in schema["properties"].items()
    )
    return f"{'Data & ' * (schema.get('additionalProperties') is True)}{{{fields}}}"


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"anyOf": members}:
            return " | ".join(dict.fromkeys(map(_type, members)))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]".replace("[number, number]", "Point")
        case {"type": "array"}:
            item = _type(schema.get("items", {}))
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"additionalProperties": dict(value)}:
            return f"Record<string, {_type(value)}>"
        case {"type": "object"}:
            return "Data"
    return _PLAIN.get(kind := schema.get("type"), str(kind))


if __name__ == "__main__":
    TYPES.write_text(types_text(), "utf-8", newline="\n")
