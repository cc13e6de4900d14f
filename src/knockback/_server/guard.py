"""What is checked before any route runs, and the headers on every response."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knockback._errors import ForbiddenError
from knockback._server.refusals import refusal
from knockback._server.settings import ServerSettings

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_FOREIGN = (
    "This came from another site. Use the address that `knockback serve` printed, or let that "
    "site's pages in with --allow-origin."
)


def is_foreign(headers: Headers) -> bool:
    """Whether a page of another origin sent this."""
    own = f"http://{headers.get('host', '')}"
    return headers.get("origin", own).lower() != own.lower()


class OwnSiteOnly:
    """Refuses what another site sent, before the body is read."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self.app = app
        self.hosts, self.origins = settings.hosts, settings.origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] == "http" and not self._is_own(Headers(scope=scope)):
            app = refusal(Headers(scope=scope), ForbiddenError(_FOREIGN))
        await app(scope, receive, send_guarded)

    def _is_own(self, headers: Headers) -> bool:
        host = re.sub(r":\d+$", "", headers.get("host", "").lower())
        is_welcome = not is_foreign(headers) or headers["origin"].lower() in self.origins
        return host in self.hosts and is_welcome
