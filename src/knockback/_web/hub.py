"""Telling every open page about a change, whichever process made it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal

import msgspec
from starlette.concurrency import run_in_threadpool

from knockback._errors import KnockbackError
from knockback._services import fights
from knockback._services.players import for_players
from knockback._services.viewing import view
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
        seen: int | str | None = None
        while True:
            self.nudged.clear()
            if news := await run_in_threadpool(self._news, seen):
                seen, self.events = news
                self.wake_followers()
            await _happens(self.nudged, _POLL_SECONDS)

    def _news(self, seen: int | str | None) -> tuple[int | str, dict[Audience, bytes]] | None:
        try:
            if fights.version(self.name) == seen:
                return None
            now = view(self.name)
        except KnockbackError as error:
            hushed = KnockbackError("This fight is not on the table.")
            events = _both("gone", error.to_dict(), hushed.to_dict())
            return None if seen == error.message else (error.message, events)
        return now.version, _both("view", now, for_players(now))

    def wake_followers(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()


class Hub:
    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}
        self._closing = False

    async def follow(self, name: str, audience: Audience) -> AsyncIterator[bytes]:
        """Each event is a whole view, so a follower that falls behind misses nothing."""
        key = folded(name)
        if key not in self._channels:
            self._channels[key] = _Channel(name)
        channel = self._channels[key]
        channel.followers += 1
        try:
            while not self._closing:
                changed = channel.changed
                if channel.events:
                    yield channel.events[audience]
                while not await _happens(changed, _PING_SECONDS):
                    yield _event("ping", None)
        finally:
            channel.followers -= 1
            if not channel.followers:
                self._channels.pop(key).watcher.cancel()

    def nudge(self, name: str) -> None:
        """Look now instead of at the next poll. Safe from any thread."""
        if channel := self._channels.get(folded(name)):
            channel.loop.call_soon_threadsafe(channel.nudged.set)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closing = True
        for channel in self._channels.values():
            channel.wake_followers()


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _both(kind: str, for_gm: object, for_the_players: object) -> dict[Audience, bytes]:
    return {"gm": _event(kind, for_gm), "players": _event(kind, for_the_players)}


def _event(kind: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (kind.encode(), msgspec.json.encode(data))
