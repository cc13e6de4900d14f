"""Telling every open page about a change, whichever process made it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Literal

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from knockback._errors import KnockbackError
from knockback._fight.views.gm import gm_view
from knockback._fight.views.players import players_view
from knockback._store.fights_folder import open_fight
from knockback._text.names import folded

Audience = Literal["gm", "players"]

_POLL_SECONDS = 0.2
_PING_SECONDS = 10


class _Channel:
    """One fight. A single watcher reads and encodes each version once, for all who follow it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.followers = 0
        self.events: dict[Audience, bytes] = {}
        self.changed = asyncio.Event()
        self.nudged = asyncio.Event()
        self.loop = asyncio.get_running_loop()
        self.watcher = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        # The command line writes straight to the file, so there is no signal to wait for.
        seen: object = None
        while True:
            self.nudged.clear()
            if news := await run_in_threadpool(self._news, seen):
                seen, self.events = news
                self.wake_followers()
            await _happens(self.nudged, _POLL_SECONDS)

    def _news(self, seen: object) -> tuple[object, dict[Audience, bytes]] | None:
        try:
            with open_fight(self.name) as file:
                if (now := file.identity()) == seen:
                    return None
                return now, _both("view", gm_view(file), players_view(file))
        except KnockbackError as error:
            hushed = KnockbackError("This fight is not on the table.")
            events = _both("gone", error.to_dict(), hushed.to_dict())
            return None if seen == error.message else (error.message, events)

    def wake_followers(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()


class Hub:
    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}

    def stream(self, name: str, audience: Audience) -> EventSourceResponse:
        ping = partial(ServerSentEvent, "null", event="ping", sep="\n")
        return EventSourceResponse(
            self.follow(name, audience), ping=_PING_SECONDS, ping_message_factory=ping
        )

    async def follow(self, name: str, audience: Audience) -> AsyncIterator[bytes]:
        """Each event is a whole view, so a follower that falls behind misses nothing."""
        key = folded(name)
        if key not in self._channels:
            self._channels[key] = _Channel(name)
        channel = self._channels[key]
        channel.followers += 1
        try:
            while True:
                changed = channel.changed
                if channel.events:
                    yield channel.events[audience]
                await changed.wait()
        finally:
            channel.followers -= 1
            if not channel.followers:
                self._channels.pop(key).watcher.cancel()

    def nudge(self, name: str) -> None:
        """Look now instead of at the next poll. Safe from any thread."""
        if channel := self._channels.get(folded(name)):
            channel.loop.call_soon_threadsafe(channel.nudged.set)


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _both(kind: str, for_gm: object, for_the_players: object) -> dict[Audience, bytes]:
    return {"gm": _event(kind, for_gm), "players": _event(kind, for_the_players)}


def _event(kind: str, data: object) -> bytes:
    return ServerSentEvent(msgspec.json.encode(data).decode(), event=kind, sep="\n").encode()
