"""The links that the GM hands out, and how far they reach."""

from typing import Annotated

import segno
from msgspec import UNSET, Struct, UnsetType

from knockback._api.endpoint import FIGHT, Call, Routes
from knockback._api.messages import SharingQuery
from knockback._schema.fields import Record, about
from knockback._server.fronts import read_public_url
from knockback._server.reach import Reach
from knockback._server.settings import Audience, ServerSettings


class Link(Struct, frozen=True):
    """`short` can be typed on a TV. `qr` is the code's rows of dark and light."""

    url: str
    short: str | None
    qr: list[list[bool]]


class Sharing(Struct, frozen=True):
    """`url` shows whichever fight is on the table.

    Where other devices can reach it, `players` is that link for them, and `gm` can change
    anything. `addresses` are this machine's, while phones are let in.
    """

    url: str
    players: Link | None
    gm: Link | None
    addresses: tuple[str, ...]
    lan: bool
    public_url: str | None


class SetSharing(Record, frozen=True):
    """What is left out stays as it is. A null `public_url` takes it away."""

    lan: bool | UnsetType = UNSET
    public_url: Annotated[str, about("Public address", "A tunnel's.")] | UnsetType | None = UNSET


class GmToken(Struct, frozen=True):
    token: str


def sharing_routes(reach: Reach) -> Routes:
    routes = Routes()

    @routes.add("GET", f"{FIGHT}/sharing", reply=Sharing)
    def sharing(call: Call, query: SharingQuery) -> object:
        """The players' link and, when others can reach it, the GM's, with their QR codes."""
        return _sharing(reach.settings, query.address)

    @routes.add("POST", "/sharing", reply=GmToken)
    def set_sharing(call: Call, body: SetSharing) -> object:
        """Let phones in or shut them out, or name the public address, until the server stops."""
        if (typed := body.public_url) is not UNSET:
            reach.publish(None if typed is None else read_public_url(typed))
        if body.lan is not UNSET:
            reach.let_phones_in(body.lan)
        return GmToken(reach.keys().gm)

    return routes


def _sharing(settings: ServerSettings, address: str | None) -> Sharing:
    addresses = settings.addresses if settings.lan else ()
    host, codes = address if address in addresses else None, settings.codes

    def link(audience: Audience) -> Link | None:
        url, root = settings.link(audience, host), settings.root(host).removeprefix("http://")
        short = f"{root}/{codes[audience]}" if audience in codes else None
        return Link(url, short, _qr(url)) if codes else None

    return Sharing(
        settings.link("players", host),
        link("players"),
        link("gm"),
        addresses,
        settings.lan,
        settings.public.url if settings.public else None,
    )


def _qr(url: str) -> list[list[bool]]:
    return [list(map(bool, row)) for row in segno.make_qr(url).matrix]
