"""One route, described once for answering it and for openapi.json."""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct

from knockback._api.feeds import Screens
from knockback._contract import REQUEST_LIMIT_MB
from knockback._errors import ForbiddenError, TooLargeError
from knockback._services.simulations import Runs
from knockback._store.store import Store
from knockback._store.table import Seat
from knockback._text.encoding import MEGABYTE

JSON = "application/json"
FIGHT = "/fights/{name}"

Chunks = Iterable[bytes]
Access = Literal["gm", "players", "seat"]

LINK_ENDED = "This link has ended, or lacks its token. Ask the GM for the one that is in use now."
_REFUSALS = {
    "gm": "This link has ended, or is not the GM's. Use the one that `knockback serve` printed.",
    "players": LINK_ENDED,
    "seat": "You have no seat, or the GM has freed it. Pick a hero again.",
}


class Caller(Struct, frozen=True):
    """Who is asking, as the host has found. Whoever `watches` holds the players' link."""

    is_gm: bool = False
    watches: bool = False
    seat: Seat | None = None

    def check(self, access: Access) -> None:
        may = {
            "gm": self.is_gm,
            "players": self.is_gm or self.watches or self.seat,
            "seat": self.seat,
        }
        if not may[access]:
            raise ForbiddenError(_REFUSALS[access], "token")


class Call(Struct, frozen=True):
    """Who asks, at what path, and all that a route may act on."""

    caller: Caller
    store: Store
    path: Mapping[str, str]
    screens: Screens
    simulations: Runs

    @property
    def fight(self) -> str:
        return self.path["name"]


class Response(Struct, frozen=True):
    """A `lasting` one never changes. A `seat_token` is for the caller to send from now on."""

    content: bytes | Generator[bytes, None, None]
    media_type: str = JSON
    status: int = 200
    lasting: bool = False
    seat_token: str | None = None


_Handler = Callable[..., object]


class Endpoint(Struct, frozen=True):
    """`body` and `reply` are types; a `reply` that is a string is a media type instead."""

    method: str
    path: str
    handle: _Handler
    body: Any = None
    reply: Any = JSON
    query: type[Struct] | None = None
    limit_mb: int = REQUEST_LIMIT_MB
    access: Access = "gm"
    streamed: bool = False

    def check_size(self, size: int) -> None:
        if size > self.limit_mb * MEGABYTE:
            raise TooLargeError(f"This is larger than the limit of {self.limit_mb:,} MB.")


class Routes(list[Endpoint]):
    def add(
        self, method: Literal["GET", "POST", "DELETE"], path: str, **details: Any
    ) -> Callable[[_Handler], _Handler]:
        """A handler takes the `Call`, and any `body` and `query`, checked against their types.

        A file's body is `bytes`, or `Chunks` if it may be too large to hold.
        """

        def register(handle: _Handler) -> _Handler:
            body, query = map(handle.__annotations__.get, ("body", "query"))
            reads = {"body": bytes, "streamed": True} if body is Chunks else {"body": body}
            self.append(Endpoint(method, path, handle, query=query, **reads | details))
            return handle

        return register
