"""Where the server can be reached, and by whom."""

import socket
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._store.keys import Keys
from knockback._text.names import quoted

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = {"http": 80, "https": 443}


class Site(Struct, frozen=True):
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

    @property
    def gm_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/" + (
            f"?token={keys.gm}" if (keys := self.lan_keys) else ""
        )

    def players_url(self, fight: str | None = None) -> str:
        parts = {"fight": fight, "token": self.lan_keys and self.lan_keys.players}
        query = urlencode({key: value for key, value in parts.items() if value})
        host = self.addresses[0] if self.addresses else LOOPBACK
        return f"http://{host}:{self.port}/players" + (f"?{query}" if query else "")


def network_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses, those that look like a home network first."""
    import ifaddr

    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = (ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254.")))
    return tuple(sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip)))


def read_origin(url: str) -> str:
    """A page's address as browsers name its origin."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in _USUAL_PORTS and parts.hostname and "*" not in parts.netloc:
            usual = f":{_USUAL_PORTS[parts.scheme]}" if parts.port else ""
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].removesuffix(usual)}"
    raise KnockbackError(f"{quoted(url)} is no origin. Write one like http://localhost:30000.")
