"""What is checked before any route runs, and the headers on every response."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knockback._errors import ForbiddenError
from knockback._server.fronts import FORWARDED, front_of, host_of, is_forwarded, is_local
from knockback._server.reach import Reach
from knockback._server.refusals import refusal
from knockback._server.settings import ServerSettings

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_FOREIGN = (
    "This came from another site. Use the address that `knockback serve` printed, or let that "
    "site's pages in with --allow-origin."
)
_SHUT = "The GM is not letting phones in just now."


def is_foreign(request: HTTPConnection, settings: ServerSettings) -> bool:
    """Whether a page of another origin sent this."""
    own = f"http://{request.headers.get('host', '')}".lower()
    origin = request.headers.get("origin", own).lower()
    return origin not in (own, settings.public and settings.public.origin)


def why_unwelcome(request: HTTPConnection, settings: ServerSettings) -> str | None:
    if not (settings.lan or is_local(request)):  # a connection from before it was shut
        return _SHUT
    headers = request.headers
    is_allowed = not is_foreign(request, settings) or headers["origin"].lower() in settings.origins
    if is_allowed and host_of(headers.get("host", "")) in settings.hosts:
        return None
    return FORWARDED if is_forwarded(request) and not settings.public else _FOREIGN


class OwnSiteOnly:
    """Refuses what another site sent, before the body is read, and takes off the public path."""

    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self.app, self.reach = app, reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._answering(HTTPConnection(scope)) if scope["type"] == "http" else self.app
        await app(scope, receive, send_guarded)

    def _answering(self, request: HTTPConnection) -> ASGIApp:
        settings, path = self.reach.settings, request.scope["path"]
        request.state.front = front_of(request, settings.public)
        if why := why_unwelcome(request, settings):
            return refusal(request, ForbiddenError(why))
        # Some fronts take the path off, and some leave it on.
        base = settings.public.path if settings.public else ""
        if path == base:
            return RedirectResponse(f"{base}/", 303)
        if path.startswith(f"{base}/"):
            request.scope["path"] = path.removeprefix(base)
        return self.app
