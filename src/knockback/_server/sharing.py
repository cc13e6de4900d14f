"""The links that the GM hands out."""

import segno
from msgspec import Struct

from knockback._server.settings import ServerSettings


class Link(Struct, frozen=True):
    """`short` can be typed on a TV. `qr` is the code's rows of dark and light."""

    url: str
    short: str
    qr: list[list[bool]]


class Sharing(Struct, frozen=True):
    """`url` and `qr` are pinned to one fight. All but `url` are null or empty without --lan.

    `players` shows whichever fight is on the table. `gm` can change anything.
    """

    url: str
    qr: list[list[bool]] | None
    players: Link | None = None
    gm: Link | None = None
    addresses: tuple[str, ...] = ()


def sharing_of(settings: ServerSettings, fight: str, address: str | None) -> Sharing:
    host = address if address in settings.addresses else None
    url, keys = settings.players_url(fight[:200], host), settings.lan_keys
    if keys is None:
        return Sharing(url, None)
    players, gm = (
        Link(link, settings.url(f"/{code}", host).removeprefix("http://"), _qr(link))
        for link, code in (
            (settings.players_url(host=host), keys.players_code),
            (settings.gm_url(host), keys.gm_code),
        )
    )
    return Sharing(url, _qr(url), players, gm, settings.addresses)


def _qr(url: str) -> list[list[bool]]:
    return [list(map(bool, row)) for row in segno.make_qr(url).matrix]
