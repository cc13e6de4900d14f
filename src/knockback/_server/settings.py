"""Where the server can be reached, and by whom."""

import re
import socket
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._server.fronts import PublicUrl, origin_of
from knockback._store.keys import Keys
from knockback._text.names import quoted

Audience = Literal["gm", "players"]

PAGE_OF = {"gm": "/", "players": "/players"}
LOOPBACK = "127.0.0.1"
_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation


class ServerSettings(Struct, frozen=True):
    """With `keys`, `lan` opens the server to the local network at `addresses`.

    `public` is where a tunnel or another front leads here from. Where it is `guarded`, even this
    machine needs a token. Pages from `origins` may call the API, always with a token.
    """

    port: int
    keys: Keys | None = None
    addresses: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    lan: bool = False
    guarded: bool = False
    public: PublicUrl | None = None

    @property
    def codes(self) -> dict[Audience, str]:
        """The short addresses. The GM's is too short to stand on the internet."""
        if self.keys and self.public:
            return {"players": self.keys.players_code}
        if self.keys and self.lan:
            return {"players": self.keys.players_code, "gm": self.keys.gm_code}
        return {}

    @property
    def hosts(self) -> frozenset[str]:
        """The names that a Host header may have. Any other is a rebound domain."""
        own = socket.gethostname().lower()
        shared = (*self.addresses, own, f"{own}.local") if self.lan else ()
        public = [self.public.host] if self.public else []
        return frozenset((LOOPBACK, "localhost", "[::1]", *shared, *public))

    def root(self, host: str | None = None) -> str:
        """What links begin with: at that address of this machine, or else the farthest-reaching."""
        if self.public and not host:
            return self.public.url
        host = host or (self.addresses[0] if self.lan and self.addresses else LOOPBACK)
        return f"http://{host}:{self.port}"

    def link(self, audience: Audience, host: str | None = None) -> str:
        page = self.root(host) + PAGE_OF[audience]
        is_here = page.startswith(f"http://{LOOPBACK}:{self.port}/")
        if self.keys is None or (is_here and not self.guarded):
            return page
        # A browser keeps what follows a # to itself, so a front cannot log it.
        return f"{page}{'#' if self.public else '?'}token={getattr(self.keys, audience)}"


def network_addresses(preferred: str | None = None) -> tuple[str, ...]:
    """This machine's IPv4 addresses. The first is `preferred`, or else has the default route."""
    import ifaddr

    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip))
    first = preferred or (_routed_from() if len(usable) > 1 else None)
    return tuple(
        dict.fromkeys([first, *usable] if first and (preferred or first in usable) else usable)
    )


def _routed_from() -> str | None:
    """Asks the routing table. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


def read_address(text: str) -> str:
    address = text.strip().lower()
    if address == "0.0.0.0" or not re.fullmatch(r"[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", address):
        raise KnockbackError(
            f"{quoted(text)} is no address. Write one like 192.168.1.20, with no port."
        )
    return address


def read_origin(url: str) -> str:
    """A page's address as browsers name its origin."""
    if origin := origin_of(url):
        return origin
    raise KnockbackError(f"{quoted(url)} is no origin. Write one like http://localhost:30000.")
