"""One route of the API, described once for serving it and for openapi.json."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from knockback._contract import REQUEST_LIMIT_MB
from knockback._errors import KnockbackError, TooLargeError
from knockback._schema.checking import checked, parse_json
from knockback._schema.typed import read_values
from knockback._server.hub import Hub
from knockback._store.table import Seat
from knockback._text.encoding import MEGABYTE, decode_text

JSON = "application/json"


Access = Literal["gm", "players", "seat"]


class Call(Struct, frozen=True):
    """A request, read and checked. A file's `body` is bytes, or their chunks if `streamed`."""

    path: dict[str, str]
    query: Any
    body: Any
    request: Request

    @property
    def fight(self) -> str:
        return self.path["name"]

    @property
    def is_gm(self) -> bool:
        return bool(self.request.state.is_gm)

    @property
    def seat(self) -> Seat | None:
        seat: Seat | None = self.request.state.seat
        return seat

    @property
    def hub(self) -> Hub:
        hub: Hub = self.request.app.state.hub
        return hub


class Endpoint(Struct, frozen=True):
    """`body` and `reply` are types; a `reply` that is a string is a media type instead."""

    method: str
    path: str
    handle: Callable[[Call], object]
    body: Any = None
    reply: Any = JSON
    query: type[Struct] | None = None
    limit_mb: int = REQUEST_LIMIT_MB
    access: Access = "gm"
    streamed: bool = False

    async def respond(self, request: Request) -> Response:
        response = await run_in_threadpool(self._answer, request, await self._receive(request))
        if self.method != "GET":
            request.app.state.hub.nudge()
        return response

    async def _receive(self, request: Request) -> bytes | Iterator[bytes]:
        if self.body is None:
            return b""
        chunks = _chunks(request, self.limit_mb)
        if self.streamed:
            return _for_a_thread(chunks, asyncio.get_running_loop())
        return b"".join([chunk async for chunk in chunks])

    def _answer(self, request: Request, data: Any) -> Response:
        typed = {key: text for key, text in request.query_params.items() if key != "token"}
        query = self.query and checked(read_values(self.query, typed), self.query)
        body = (
            data
            if self.body in (None, bytes)
            else checked(parse_json(decode_text(data)), self.body)
        )
        reply = self.handle(Call(request.path_params, query, body, request))
        if isinstance(reply, Response):
            return reply
        if isinstance(reply, str | bytes):
            return Response(reply, media_type=self.reply)
        return json_response(reply)


async def _chunks(request: Request, limit_mb: int) -> AsyncIterator[bytes]:
    too_large = TooLargeError(f"This is larger than the limit of {limit_mb:,} MB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:20]) > limit_mb * MEGABYTE:
        raise too_large
    size = 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > limit_mb * MEGABYTE:
                raise too_large
            yield chunk
    except ClientDisconnect:
        raise KnockbackError("The upload was cut short. Send it again.") from None


def _for_a_thread(chunks: AsyncIterator[bytes], loop: asyncio.AbstractEventLoop) -> Iterator[bytes]:
    async def following() -> bytes | None:
        return await anext(chunks, None)

    while (chunk := asyncio.run_coroutine_threadsafe(following(), loop).result()) is not None:
        yield chunk


def json_response(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type=JSON)
