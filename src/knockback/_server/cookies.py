"""The cookies that keep a player's link and seat.

A browser sends a cookie to every port of its host, so the GM's token is never in one. The GM's
page keeps it in its own storage, and has a pass that opens only the pages' files.
"""

from hashlib import sha256
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from knockback._store.keys import Keys

Kept = Literal["players", "seat", "pass"]

_YEAR_SECONDS = 365 * 24 * 3600
_RELEASED_GM_COOKIE = "knockback-gm"


def kept(request: Request, kind: Kept) -> str:
    return request.cookies.get(f"knockback-{kind}", "")


def keeping(request: Request, response: Response, kind: Kept, token: str) -> Response:
    front = request.state.front
    response.set_cookie(
        f"knockback-{kind}",
        token,
        max_age=_YEAR_SECONDS,
        path=f"{front.path}/" if front else "/",
        secure=bool(front and front.origin.startswith("https:")),
        httponly=True,
        samesite="lax",
    )
    return response


def pass_of(keys: Keys) -> str:
    return sha256(f"pass {keys.gm}".encode()).hexdigest()[:32]


def without_gm_cookie(request: Request, response: Response) -> Response:
    """Version 1.0 left the GM's token in a cookie for a year."""
    if _RELEASED_GM_COOKIE in request.cookies:
        response.delete_cookie(_RELEASED_GM_COOKIE)
    return response
