"""A front is a tunnel or a reverse proxy on this machine, which forwards requests from afar."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct
from starlette.requests import HTTPConnection

from knockback._errors import KnockbackError
from knockback._text.names import quoted

FORWARDED = (
    "This came through a tunnel or a proxy that the table has not been told of. GM: paste its "
    "address under Share, or start with `knockback serve --public-url https://...`, and then use "
    "the links that it gives."
)

_USUAL_PORTS = {"http": 80, "https": 443}
_LONGEST_URL = 300
_OWN_FOLDERS = ("api", "static", "players", "quick")
_FORWARDING = re.compile(r"(x-)?forwarded(-.+)?|via|x-real-ip|.+-(client|connecting)-ip")


class PublicUrl(Struct, frozen=True):
    """`path` is empty, or begins with a slash and ends with none."""

    origin: str
    path: str = ""

    @property
    def url(self) -> str:
        return self.origin + self.path

    @property
    def host(self) -> str:
        return host_of(urlsplit(self.origin).netloc)


def host_of(authority: str) -> str:
    return re.sub(r":\d+$", "", authority.lower())


def origin_of(url: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in _USUAL_PORTS and parts.hostname and "*" not in parts.netloc:
            usual = f":{_USUAL_PORTS[parts.scheme]}" if parts.port else ""
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].removesuffix(usual)}"
    return None


def read_public_url(text: str) -> PublicUrl:
    url = text.strip()
    shape = r"https?://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:\d+)?((?:/[\w~-][\w.~-]*)*)/?"
    found = len(url) <= _LONGEST_URL and re.fullmatch(shape, url, re.IGNORECASE | re.ASCII)
    if not found or not (origin := origin_of(url)):
        raise KnockbackError(
            f"{quoted(text)} is no public address. Write one like https://table.example.org or "
            "https://example.org/table.",
            "public_url",
        )
    public = PublicUrl(origin, found[3])
    if origin.startswith("http:") and not _is_private(public.host):
        raise KnockbackError(
            "Use https: over plain http, anyone on the way could read the GM's link.", "public_url"
        )
    if (folder := public.path[1:].partition("/")[0]) in _OWN_FOLDERS:
        raise KnockbackError(
            f"The table uses /{folder} itself. Leave that out, or choose another path.",
            "public_url",
        )
    return public


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host.strip("[]")).is_global
    return f".{host}".endswith((".localhost", ".local"))


def is_local(request: HTTPConnection) -> bool:
    """Whether it came in at the loopback address, which only this machine can reach."""
    arrived_at: str = request.scope["server"][0]
    return arrived_at.startswith("127.")


def is_forwarded(request: HTTPConnection) -> bool:
    """Most fronts say so in a header, but nginx does not.

    Before 1.29.7 it speaks HTTP/1.0. Since then it shows only in a browser's request, which has
    lost the Connection header that every browser sends.
    """
    headers = request.headers
    return (
        any(map(_FORWARDING.fullmatch, headers))
        or request.scope["http_version"] == "1.0"
        or ("accept-language" in headers and "connection" not in headers)
    )


def asker(request: HTTPConnection, public: PublicUrl | None) -> str:
    """The address that a request is from. Only the entry that the front added is believed."""
    hops = ",".join(request.headers.getlist("x-forwarded-for"))
    if public and hops and is_local(request):
        return hops.rpartition(",")[2].strip()[:50]
    return request.client.host if request.client else ""


def front_of(request: HTTPConnection, public: PublicUrl | None) -> PublicUrl | None:
    """The public address, if that is where the browser is."""
    if public and (is_forwarded(request) or public.origin.endswith(f"//{request.url.netloc}")):
        return public
    return None
