"""openapi.json, made from the table of endpoints and their Structs."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from knockback._api.endpoint import JSON, Endpoint
from knockback._render.json_schema import Error, components

PREFIX = "/api/v1"

_CALLERS = {
    "gm": "For the GM.",
    "players": "For the GM, the players' link or a seat.",
    "seat": "For a seat, with its own token.",
}
_ERRORS = {
    "403": "A foreign Host or Origin, a missing token, or something that a seat may not do.",
    "404": "No such fight, combatant or wall.",
    "409": "A stale version, or a saved file that cannot be used.",
    "413": "A body past the limit.",
    "429": "Too many requests, from anyone but the GM.",
    "422": "A request that is wrong or against the rules.",
}


def openapi(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    types = list(dict.fromkeys([Error, *(kind for each in endpoints for kind in _types_of(each))]))
    schemas, definitions = components(types, "#/components/schemas")
    definitions["Sheet"]["additionalProperties"] = True  # a view has each game's own fields too
    schema_of = dict(zip(types, schemas, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for each in endpoints:
        paths.setdefault(PREFIX + each.path, {})[each.method.lower()] = _operation(each, schema_of)
    bearer = {
        "type": "http",
        "scheme": "bearer",
        "description": "Needed with --lan or a public address, from afar, or for a seat.",
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Knockback", "version": version("knockback")},
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {"schemas": definitions, "securitySchemes": {"token": bearer}},
    }


def _replies(endpoint: Endpoint) -> list[Any]:
    reply = endpoint.reply
    return [] if isinstance(reply, str) else reply if isinstance(reply, list) else [reply]


def _types_of(endpoint: Endpoint) -> list[Any]:
    return _replies(endpoint) + ([] if endpoint.body in (None, bytes) else [endpoint.body])


def _operation(endpoint: Endpoint, schema_of: dict[Any, Any]) -> dict[str, Any]:
    replies = [schema_of[kind] for kind in _replies(endpoint)]
    content = {JSON: {"schema": {"anyOf": replies}}} if replies else {endpoint.reply: {}}
    error = {JSON: {"schema": schema_of[Error]}}
    operation: dict[str, Any] = {
        "operationId": endpoint.handle.__name__,
        "summary": endpoint.handle.__doc__,
        "description": _CALLERS[endpoint.access],
        "parameters": _parameters(endpoint),
        "responses": {"200": {"description": "Done.", "content": content}}
        | {status: {"description": text, "content": error} for status, text in _ERRORS.items()},
    }
    if endpoint.body is not None:
        is_file = endpoint.body is bytes
        schema = {"type": "string", "format": "binary"} if is_file else schema_of[endpoint.body]
        operation["requestBody"] = {
            "required": True,
            "description": f"At most {endpoint.limit_mb} MB.",
            "content": {"application/octet-stream" if is_file else JSON: {"schema": schema}},
        }
    return operation


def _parameters(endpoint: Endpoint) -> list[dict[str, Any]]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", endpoint.path)
    ]
    return in_path + [
        {
            "name": field.name,
            "in": "query",
            "required": field.required,
            "schema": msgspec.json.schema(field.type),
        }
        for field in (msgspec.structs.fields(endpoint.query) if endpoint.query else ())
    ]
