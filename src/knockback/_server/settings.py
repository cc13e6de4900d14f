"""Where the server can be reached, and by whom."""

import re
import socket
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._store.keys import Keys
from knockback._text.names import quoted

LOOPBACK = "127.0.0.1"
_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation
_USUAL_PORTS = {"http": 80, "https": 443}


class ServerSettings(Struct, frozen=True):
    """With `keys` and `lan`, the server is open to the local network at `addresses`.

    Pages from `origins` may call the API, always with a token.
    """

    port: int
    keys: Keys | None = None
    addresses: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    lan: bool = True

    @property
    def lan_keys(self) -> Keys | None:
        """None while only this machine can connect, when our own pages need no token."""
        return self.keys if self.lan else None

    @property
    def hosts(self) -> frozenset[str]:
        """The names that a Host header may have. Any other is a rebound domain."""
        own = socket.gethostname().lower()
        shared = (*self.addresses, own, f"{own}.local") if self.lan_keys else ()
        return frozenset((LOOPBACK, "localhost", "[::1]", *shared))

    def url(self, path: str = "/", host: str | None = None, **query: str | None) -> str:
        host = host or (self.addresses[0] if self.addresses else LOOPBACK)
        given = urlencode({key: value for key, value in query.items() if value})
        return f"http://{host}:{self.port}{path}" + (f"?{given}" if given else "")

    def gm_url(self, host: str | None = None) -> str:
        return self.url("/", host, token=self.lan_keys.gm if self.lan_keys else None)

    def players_url(self, host: str | None = None) -> str:
        return self.url("/players", host, token=self.lan_keys.players if self.lan_keys else None)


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
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in _USUAL_PORTS and parts.hostname and "*" not in parts.netloc:
            usual = f":{_USUAL_PORTS[parts.scheme]}" if parts.port else ""
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].removesuffix(usual)}"
    raise KnockbackError(f"{quoted(url)} is no origin. Write one like http://localhost:30000.")
