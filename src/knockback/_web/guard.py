"""What is checked before any route runs, and the headers on every response."""

import re
from collections.abc import Awaitable, Callable
from secrets import compare_digest
from urllib.parse import urlencode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knockback._errors import KnockbackError
from knockback._web.endpoint import error_response
from knockback._web.site import Site

Respond = Callable[[Request], Awaitable[Response]]

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_YEAR_SECONDS = 365 * 24 * 3600


class OwnSiteOnly:
    """Refuses what another site sent, before the body is read."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.hosts, self.origins = site.hosts, site.origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] == "http" and not self._is_own(Headers(scope=scope)):
            message = "This came from another site. Use the address that `knockback serve` printed."
            app = error_response(KnockbackError(message), 403)
        await app(scope, receive, send_guarded)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}").lower()
        return re.sub(r":\d+$", "", host) in self.hosts and origin in (
            f"http://{host}",
            *self.origins,
        )


def admitting(site: Site, respond: Respond, for_players: bool, is_page: bool = False) -> Respond:
    """On the local network, a route needs the GM's token; or the players', if it is for them."""
    if site.keys is None:
        return respond
    keys = {"gm": site.keys.gm} | ({"players": site.keys.players} if for_players else {})

    async def checked(request: Request) -> Response:
        is_foreign = request.headers.get("origin", "").lower() in site.origins
        if not (site.lan or is_foreign):
            return await respond(request)
        cookies = {} if is_foreign else request.cookies
        linked = request.query_params.get("token", "")
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        for audience, key in keys.items():
            cookie = f"knockback-{audience}"
            if is_page and _same(linked, key):
                return _remembering(request, cookie, key)
            if any(_same(token, key) for token in (linked, bearer, cookies.get(cookie, ""))):
                return await respond(request)
        whose = "a link" if for_players else "the GM's link"
        message = f"This needs the token in {whose} that `knockback serve` printed."
        return error_response(KnockbackError(message, "token"), 403)

    return checked


def _same(token: str, key: str) -> bool:
    return compare_digest(token.encode(errors="replace"), key.encode())


def _remembering(request: Request, cookie: str, key: str) -> Response:
    """Move the token from the address, where the table can read it, into a cookie."""
    query = urlencode([pair for pair in request.query_params.items() if pair[0] != "token"])
    response = RedirectResponse(request.url.path + (f"?{query}" if query else ""), 303)
    response.set_cookie(cookie, key, max_age=_YEAR_SECONDS, httponly=True, samesite="lax")
    return response
