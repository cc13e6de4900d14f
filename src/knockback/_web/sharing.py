"""The players' link."""

import segno
from msgspec import Struct

from knockback._web.site import Site


class Sharing(Struct, frozen=True):
    """`qr` is the code's rows of dark and light, or null while only this machine can connect."""

    url: str
    qr: list[list[bool]] | None


def sharing_of(site: Site, fight: str) -> Sharing:
    url = site.players_url(fight[:200])
    code = segno.make_qr(url) if site.lan_keys else None
    return Sharing(url, [list(map(bool, row)) for row in code.matrix] if code else None)
