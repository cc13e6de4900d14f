"""The API as its hosts use it: a request in, and a response or a feed out."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote

import msgspec

from knockback._api.endpoint import JSON, Call, Caller, Endpoint, Response
from knockback._api.feeds import Feed, Screens
from knockback._api.routes import backups, fights, lab, roster, rules, screens, seats
from knockback._errors import (
    ForbiddenError,
    KnockbackError,
    NotFoundError,
    StaleError,
    StorageError,
    TooFastError,
    TooLargeError,
)
from knockback._schema.checking import checked, parse_json
from knockback._schema.typed import read_values
from knockback._services.simulations import Runs, SimulationRun
from knockback._store.store import Store
from knockback._text.encoding import decode_text

ENDPOINTS = [
    each
    for module in (fights, screens, seats, backups, roster, rules, lab)
    for each in module.ROUTES
]

_STATUS_OF_ERROR = {
    ForbiddenError: 403,
    NotFoundError: 404,
    StaleError: 409,
    StorageError: 409,
    TooLargeError: 413,
    TooFastError: 429,
}
_UNUSABLE = "A saved file cannot be used. The GM's screen says more."


class Api:
    """A host keeps one. It adds each `Feed` to `screens.feeds`, and sends on `screens.updates()`.

    `simulate` is handed each simulation that starts, for the host to step.
    """

    def __init__(self, store: Store, simulate: Callable[[SimulationRun], None]) -> None:
        self.store, self.screens, self._runs = store, Screens(store), Runs(simulate)

    def request(self, caller: Caller, method: str, url: str, body: bytes = b"") -> Response | Feed:
        """For a host with no router. `url` is what follows /api/v1. A refusal is a response."""
        path, _, query = url.partition("?")
        try:
            endpoint, names = _route(method, path)
            endpoint.check_size(len(body))
            data = [body] if endpoint.streamed else body
            return self.answer(endpoint, caller, names, dict(parse_qsl(query, True)), data)
        except KnockbackError as error:
            told = as_told(error, caller)
            return Response(msgspec.json.encode(told.to_dict()), JSON, status_of_error(told))

    def answer(
        self,
        endpoint: Endpoint,
        caller: Caller,
        path: Mapping[str, str],
        typed: Mapping[str, str],
        data: Any,
    ) -> Response | Feed:
        """`typed` is the query string. Raises KnockbackError."""
        caller.check(endpoint.access)
        given = {}
        if endpoint.query:
            given["query"] = checked(read_values(endpoint.query, typed), endpoint.query)
        if kind := endpoint.body:
            given["body"] = data if kind is bytes else checked(parse_json(decode_text(data)), kind)
        reply = endpoint.handle(Call(caller, self.store, path, self.screens, self._runs), **given)
        if isinstance(reply, Response | Feed):
            return reply
        if isinstance(reply, str | bytes):
            return Response(reply.encode() if isinstance(reply, str) else reply, endpoint.reply)
        return Response(msgspec.json.encode(reply))


def as_told(error: KnockbackError, caller: Caller) -> KnockbackError:
    """The words of a storage error name the GM's files."""
    is_private = isinstance(error, StorageError) and not caller.is_gm
    return StorageError(_UNUSABLE) if is_private else error


def status_of_error(error: KnockbackError) -> int:
    return _STATUS_OF_ERROR.get(type(error), 422)


def _route(method: str, path: str) -> tuple[Endpoint, dict[str, str]]:
    for each in ENDPOINTS:
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", each.path.replace(".", r"\."))
        if each.method == method and (found := re.fullmatch(pattern, path)):
            return each, {name: unquote(text) for name, text in found.groupdict().items()}
    raise NotFoundError("There is no such route.")
