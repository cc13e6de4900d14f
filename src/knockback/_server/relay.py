"""From an HTTP request to a call of the API, and back."""

from collections.abc import AsyncIterator, Callable, Generator, Iterator
from contextlib import closing

from anyio import from_thread
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from knockback._api.api import Api
from knockback._api.endpoint import Endpoint
from knockback._api.feeds import Feed
from knockback._errors import KnockbackError
from knockback._server.cookies import keeping
from knockback._server.reach import Reach
from knockback._server.streams import Streams
from knockback._server.uploads import Uploads

_LASTING = {"cache-control": "private, max-age=31536000, immutable"}


class Relay:
    def __init__(self, api: Api, reach: Reach, streams: Streams) -> None:
        self._api, self._reach, self._streams, self._uploads = api, reach, streams, Uploads()

    async def answer(self, endpoint: Endpoint, request: Request) -> Response:
        typed = {key: text for key, text in request.query_params.items() if key != "token"}
        if (body := await self._receive(endpoint, request)) is None:
            return JSONResponse({"status": "more"}, 202)
        answer = await run_in_threadpool(
            self._api.answer, endpoint, request.state.caller, request.path_params, typed, body
        )
        if endpoint.method != "GET":
            self._streams.nudge()
        if isinstance(answer, Feed):
            return self._streams.response(request, answer, self._stays_welcome(request))
        if not isinstance(answer.content, bytes):
            return StreamingResponse(_sent(answer.content), media_type=answer.media_type)
        headers = _LASTING if answer.lasting else None
        response = Response(answer.content, answer.status, headers, answer.media_type)
        seat = answer.seat_token
        return keeping(request, response, "seat", seat) if seat else response

    def _stays_welcome(self, request: Request) -> Callable[[], bool]:
        """A stream ends when the GM changes who can reach the table, to be admitted anew."""
        admitted = self._reach.settings
        return lambda: self._reach.settings == admitted

    async def _receive(
        self, endpoint: Endpoint, request: Request
    ) -> bytes | Iterator[bytes] | None:
        """None while more pieces are to come."""
        if endpoint.body is None:
            return b""
        chunks, piece = _chunks(endpoint, request), request.headers.get("knockback-piece")
        if piece and request.state.caller.is_gm:
            data = b"".join([chunk async for chunk in chunks])
            whole = await run_in_threadpool(self._uploads.add, endpoint, piece, data)
            return whole if whole is None or endpoint.streamed else b"".join(whole)
        if endpoint.streamed:
            return iter(lambda: from_thread.run(anext, chunks, None), None)
        return b"".join([chunk async for chunk in chunks])


async def _sent(chunks: Generator[bytes, None, None]) -> AsyncIterator[bytes]:
    with closing(chunks):  # also when the download breaks off
        while chunk := await run_in_threadpool(next, chunks, b""):
            yield chunk


async def _chunks(endpoint: Endpoint, request: Request) -> AsyncIterator[bytes]:
    if (declared := request.headers.get("content-length", "")).isdecimal():
        endpoint.check_size(int(declared[:20]))
    size = 0
    try:
        async for chunk in request.stream():
            endpoint.check_size(size := size + len(chunk))
            yield chunk
    except ClientDisconnect:
        raise KnockbackError("The upload was cut short. Send it again.") from None
