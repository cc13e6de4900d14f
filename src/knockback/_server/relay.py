"""From an HTTP request to a call of the API, and back."""

import asyncio
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import closing

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from knockback._api.api import Api
from knockback._api.endpoint import Endpoint
from knockback._api.feeds import Feed
from knockback._errors import KnockbackError
from knockback._server.admission import remembering
from knockback._server.streams import Streams

_LASTING = {"cache-control": "private, max-age=31536000, immutable"}


async def relay(api: Api, streams: Streams, endpoint: Endpoint, request: Request) -> Response:
    typed = {key: text for key, text in request.query_params.items() if key != "token"}
    body = await _receive(endpoint, request)
    answer = await run_in_threadpool(
        api.answer, endpoint, request.state.caller, request.path_params, typed, body
    )
    if endpoint.method != "GET":
        streams.nudge()
    if isinstance(answer, Feed):
        return streams.response(answer)
    if not isinstance(answer.content, bytes):
        return StreamingResponse(_sent(answer.content), media_type=answer.media_type)
    headers = _LASTING if answer.lasting else None
    response = Response(answer.content, answer.status, headers, answer.media_type)
    return remembering(response, "seat", answer.seat_token) if answer.seat_token else response


async def _sent(chunks: Generator[bytes, None, None]) -> AsyncIterator[bytes]:
    with closing(chunks):  # also when the download breaks off
        while chunk := await run_in_threadpool(next, chunks, b""):
            yield chunk


async def _receive(endpoint: Endpoint, request: Request) -> bytes | Iterator[bytes]:
    if endpoint.body is None:
        return b""
    chunks = _chunks(endpoint, request)
    if endpoint.streamed:
        return _for_a_thread(chunks, asyncio.get_running_loop())
    return b"".join([chunk async for chunk in chunks])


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


def _for_a_thread(chunks: AsyncIterator[bytes], loop: asyncio.AbstractEventLoop) -> Iterator[bytes]:
    async def following() -> bytes | None:
        return await anext(chunks, None)

    while (chunk := asyncio.run_coroutine_threadsafe(following(), loop).result()) is not None:
        yield chunk
