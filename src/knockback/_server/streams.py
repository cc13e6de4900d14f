"""What each event stream sends: whole views, or one whole screen and then its patches."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent

from knockback._errors import KnockbackError
from knockback._server.hub import Document, FightViews, Hub, Snapshot
from knockback._services.screens import hosting
from knockback._services.seating import NOT_ON_THE_TABLE, is_shown
from knockback._text.names import folded

_PING_SECONDS = 2

Screen = dict[str, Document]
Showing = Callable[[Snapshot], Screen | KnockbackError]

_NOTHING = Document(None)


def whole_views(hub: Hub, name: str, for_players: bool) -> EventSourceResponse:
    """A `view` event at each change, so that a follower that falls behind misses nothing."""

    def showing(moment: Snapshot) -> Screen | KnockbackError:
        if isinstance(sight := moment.fights[folded(name)], FightViews):
            return {"view": sight.players if for_players else sight.gm}
        return KnockbackError(NOT_ON_THE_TABLE) if for_players else sight

    return _response(_events(hub.follow(name), showing, _as_view))


def whole_views_while_shown(hub: Hub, name: str) -> EventSourceResponse:
    """It follows the table, so that no player can have another fight read."""

    def showing(moment: Snapshot) -> Screen | KnockbackError:
        if moment.shown and is_shown(name, moment.table):
            return {"view": moment.shown.players}
        return KnockbackError(NOT_ON_THE_TABLE)

    return _response(_events(hub.follow(None), showing, _as_view))


def gm_changes(hub: Hub, name: str) -> EventSourceResponse:
    def showing(moment: Snapshot) -> Screen | KnockbackError:
        if not isinstance(sight := moment.fights[folded(name)], FightViews):
            return sight
        return {
            "view": sight.gm,
            "hosting": Document(hosting(moment.table, moment.seated_players, hub.connected)),
        }

    return _response(_events(hub.follow(name), showing, _as_changes))


def table_changes(hub: Hub, seat: int | None) -> EventSourceResponse:
    def showing(moment: Snapshot) -> Screen:
        sight = moment.shown
        return {
            "view": sight.players if sight else _NOTHING,
            "lobby": Document(hub.lobby(moment.seated_players, sight and sight.identity)),
            "seat": Document(moment.seated_players.seats.get(seat or 0)),
        }

    return _response(_events(hub.follow(None, seat), showing, _as_changes))


async def _events(
    moments: AsyncGenerator[Snapshot, None],
    showing: Showing,
    telling: Callable[[Screen | None, Screen], ServerSentEvent | None],
) -> AsyncIterator[ServerSentEvent]:
    sent, trouble = None, None
    async with aclosing(moments):
        async for moment in moments:
            if not isinstance(screen := showing(moment), KnockbackError):
                if event := telling(sent, screen):
                    yield event
                sent, trouble = screen, None
            elif screen.message != trouble:
                yield _event("gone", msgspec.json.encode(screen.to_dict()).decode())
                sent, trouble = None, screen.message


def _as_view(sent: Screen | None, screen: Screen) -> ServerSentEvent | None:
    return None if sent == screen else _event("view", screen["view"].text)


def _as_changes(sent: Screen | None, screen: Screen) -> ServerSentEvent | None:
    if sent is None:
        parts = ",".join(f'"{name}":{part.text}' for name, part in screen.items())
        return _event("whole", f"{{{parts}}}")
    steps = [step for name, part in screen.items() for step in part.since(sent[name], f"/{name}")]
    return _event("patch", msgspec.json.encode(steps).decode()) if steps else None


def _event(kind: str, data: str) -> ServerSentEvent:
    return ServerSentEvent(data, event=kind, sep="\n")


def _response(events: AsyncIterator[ServerSentEvent]) -> EventSourceResponse:
    ping = partial(_event, "ping", "null")
    return EventSourceResponse(events, ping=_PING_SECONDS, ping_message_factory=ping)
