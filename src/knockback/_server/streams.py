"""The API's feeds as server-sent events. It notices each change, whichever process made it.

A front may hold a response back until it ends. So a feed can also be had in rounds: each response
ends at its first change, with a ticket for the next.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from knockback._api.feeds import Feed, Screens
from knockback._errors import KnockbackError, TooFastError

STREAM_LIMIT = 200
ONE_PLAYERS_STREAM_LIMIT = 50

_POLL_SECONDS = 0.2
_PING_SECONDS = 2
_AFTER_A_FAULT_SECONDS = 3
_LONGEST_ROUND_SECONDS = 60
_TICKET_SECONDS = 5


class Streams:
    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._watcher: asyncio.Task[None] | None = None
        self._askers: dict[Feed, object] = {}  # None is the GM
        self._tickets: dict[str, Feed] = {}

    def response(
        self, request: Request, feed: Feed, is_welcome: Callable[[], bool]
    ) -> EventSourceResponse:
        asker = None if request.state.caller.is_gm else request.state.asker
        seconds, ticket = _round_seconds(request), request.query_params.get("after", "")
        if not self.expects(request):
            self._check_room(asker)
        return EventSourceResponse(
            self._events(feed, asker, is_welcome, seconds, ticket),
            media_type="text/plain" if seconds else "text/event-stream",
            ping=_PING_SECONDS,
            ping_message_factory=partial(_event, "ping", "null"),
        )

    def expects(self, request: Request) -> bool:
        """Whether this asks for the next round of a feed that is open."""
        is_stream = request.scope["path"].endswith(("/changes", "/events"))
        return is_stream and request.query_params.get("after") in self._tickets

    def nudge(self) -> None:
        """Look now, instead of at the next poll."""
        if self._watcher:
            self._nudged.set()

    def _check_room(self, asker: object) -> None:
        """The players cannot use up the GM's streams, nor one player the others'."""
        side = [each for each in self._askers.values() if (each is None) == (asker is None)]
        if len(side) >= STREAM_LIMIT or (asker and side.count(asker) >= ONE_PLAYERS_STREAM_LIMIT):
            raise TooFastError(
                f"Too many screens are open. The limit is {STREAM_LIMIT}, and "
                f"{ONE_PLAYERS_STREAM_LIMIT} for one player. Close some."
            )

    async def _events(
        self,
        feed: Feed,
        asker: object,
        is_welcome: Callable[[], bool],
        seconds: int | None,
        ticket: str,
    ) -> AsyncIterator[ServerSentEvent]:
        """For that many `seconds` at most, or else for good."""
        self._open(feed, asker)
        ends, following = seconds and asyncio.get_running_loop().time() + seconds, None
        try:
            is_next = ticket in self._tickets and feed.carry_on_from(self._tickets[ticket])
            self._lapse(ticket)
            if not is_next:
                await self._look(tell=True)
            while is_welcome():
                changed = self._changed
                if event := feed.catch_up(self._screens):
                    yield _event(event.kind, event.data)
                if (event and seconds) or not await _is_set_by(ends, changed):
                    break
            if seconds:
                self._tickets[following := secrets.token_urlsafe(12)] = feed
                asyncio.get_running_loop().call_later(_TICKET_SECONDS, self._lapse, following)
                yield _event("next", f'"{following}"')
        finally:
            if not following:
                self._close(feed)

    def _open(self, feed: Feed, asker: object) -> None:
        if self._watcher is None:
            self._changed, self._nudged = asyncio.Event(), asyncio.Event()
            self._looking = asyncio.Lock()
            self._watcher = asyncio.create_task(self._watch())
        self._askers[feed] = asker
        self._screens.feeds.add(feed)

    def _lapse(self, ticket: str) -> None:
        if feed := self._tickets.pop(ticket, None):
            self._close(feed)

    def _close(self, feed: Feed) -> None:
        connected = self._screens.connected
        del self._askers[feed]
        self._screens.feeds.remove(feed)
        if connected != self._screens.connected:
            self._wake()
        if self._watcher and not self._screens.feeds:
            self._watcher.cancel()
            self._watcher = None

    async def _watch(self) -> None:
        # The command line writes straight to the files, so there is no signal to wait for.
        while True:
            await _is_set_by(asyncio.get_running_loop().time() + _POLL_SECONDS, self._nudged)
            was_nudged = self._nudged.is_set()
            self._nudged.clear()
            try:
                await self._look(tell=was_nudged)
            except Exception:  # or every screen would stand still for good, while pings came
                logging.getLogger(__name__).exception("The screens cannot be brought up to date.")
                await asyncio.sleep(_AFTER_A_FAULT_SECONDS)

    async def _look(self, tell: bool) -> None:
        async with self._looking:
            if await run_in_threadpool(self._screens.refresh) or tell:
                self._wake()

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()


def _round_seconds(request: Request) -> int | None:
    if (typed := request.query_params.get("wait")) is None:
        return None
    if typed not in map(str, range(1, _LONGEST_ROUND_SECONDS + 1)):
        raise KnockbackError(f"wait must be from 1 to {_LONGEST_ROUND_SECONDS} seconds.", "wait")
    return int(typed)


async def _is_set_by(deadline: float | None, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            return await event.wait()
    return False


def _event(kind: str, data: str) -> ServerSentEvent:
    return ServerSentEvent(data, event=kind, sep="\n")
