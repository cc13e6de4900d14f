"""The API's feeds as server-sent events. It notices each change, whichever process made it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from knockback._api.feeds import Feed, Screens

_POLL_SECONDS = 0.2
_PING_SECONDS = 2
_AFTER_A_FAULT_SECONDS = 3


class Streams:
    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._watcher: asyncio.Task[None] | None = None

    def response(self, feed: Feed) -> EventSourceResponse:
        ping = partial(ServerSentEvent, "null", event="ping", sep="\n")
        return EventSourceResponse(
            self._events(feed), ping=_PING_SECONDS, ping_message_factory=ping
        )

    def nudge(self) -> None:
        """Look now, instead of at the next poll."""
        if self._watcher:
            self._nudged.set()

    async def _events(self, feed: Feed) -> AsyncIterator[ServerSentEvent]:
        if self._watcher is None:
            self._changed, self._nudged = asyncio.Event(), asyncio.Event()
            self._looking = asyncio.Lock()
            self._watcher = asyncio.create_task(self._watch())
        self._screens.feeds.add(feed)
        try:
            await self._look(tell=True)
            while True:
                changed = self._changed
                if event := feed.catch_up(self._screens):
                    yield ServerSentEvent(event.data, event=event.kind, sep="\n")
                await changed.wait()
        finally:
            self._screens.feeds.remove(feed)
            self._wake()
            if self._watcher and not self._screens.feeds:
                self._watcher.cancel()
                self._watcher = None

    async def _watch(self) -> None:
        # The command line writes straight to the files, so there is no signal to wait for.
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._nudged.wait()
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
