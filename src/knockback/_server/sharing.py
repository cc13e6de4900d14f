"""The links that the GM hands out."""

import segno
from msgspec import Struct

from knockback._api.endpoint import FIGHT, Call, Routes
from knockback._api.messages import SharingQuery
from knockback._server.settings import ServerSettings


class Link(Struct, frozen=True):
    """`short` can be typed on a TV. `qr` is the code's rows of dark and light."""

    url: str
    short: str
    qr: list[list[bool]]


class Sharing(Struct, frozen=True):
    """`url` shows whichever fight is on the table. The rest is null or empty without --lan.

    `players` is that link for other devices. `gm` can change anything.
    """

    url: str
    players: Link | None = None
    gm: Link | None = None
    addresses: tuple[str, ...] = ()


def sharing_routes(settings: ServerSettings) -> Routes:
    routes = Routes()

    @routes.add("GET", f"{FIGHT}/sharing", query=SharingQuery, reply=Sharing)
    def sharing(call: Call) -> object:
        """The players' link and, when the network can reach it, the GM's, with their QR codes."""
        return _sharing(settings, call.query.address)

    return routes


def _sharing(settings: ServerSettings, address: str | None) -> Sharing:
    host = address if address in settings.addresses else None
    url, keys = settings.players_url(host), settings.lan_keys
    if keys is None:
        return Sharing(url)
    players, gm = (
        Link(link, settings.url(f"/{code}", host).removeprefix("http://"), _qr(link))
        for link, code in (
            (settings.players_url(host=host), keys.players_code),
            (settings.gm_url(host), keys.gm_code),
        )
    )
    return Sharing(url, players, gm, settings.addresses)


def _qr(url: str) -> list[list[bool]]:
    return [list(map(bool, row)) for row in segno.make_qr(url).matrix]
