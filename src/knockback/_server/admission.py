"""Who is asking, and whether they may: the GM, a seat, or anyone with the players' link."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from knockback._api.api import as_told
from knockback._api.endpoint import LINK_ENDED, Access, Caller
from knockback._errors import KnockbackError, NotFoundError
from knockback._server.guard import is_foreign
from knockback._server.pace import Pace
from knockback._server.refusals import refusal
from knockback._server.settings import ServerSettings
from knockback._services.seating import seat_with, table_now
from knockback._store.store import Store
from knockback._store.table import Seat

Respond = Callable[[Request], Awaitable[Response]]

_YEAR_SECONDS = 365 * 24 * 3600


class Door:
    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self._store, self._settings = store, settings
        self._requests = Pace(burst=150, per_second=25)
        self._guesses = Pace(burst=20, per_second=0.1)

    def admitting(self, respond: Respond, access: Access, is_page: bool = False) -> Respond:
        async def admitted(request: Request) -> Response:
            request.state.caller = Caller()
            try:
                if is_page and (redirect := self._moving_token(request, access)):
                    return redirect
                await self._admit(request, access)
                return await respond(request)
            except KnockbackError as error:
                return refusal(request.headers, as_told(error, request.state.caller))

        return admitted

    async def by_code(self, request: Request) -> Response:
        """A short address that can be typed on a TV. Wrong guesses soon run out, for everyone."""
        keys, typed = self._settings.lan_keys, request.path_params["code"].lower().replace("-", "")
        if keys is None:
            return refusal(request.headers, NotFoundError("There is no such page."))
        try:
            self._guesses.spend(None, cost=0)
            for audience, code, key, page in (
                ("gm", keys.gm_code, keys.gm, "/"),
                ("players", keys.players_code, keys.players, "/players"),
            ):
                if _same(typed, code):
                    return remembering(RedirectResponse(page, 303), audience, key)
            self._guesses.spend(
                None, cost=len(typed) in map(len, (keys.gm_code, keys.players_code))
            )
            raise NotFoundError(LINK_ENDED)
        except KnockbackError as error:
            return refusal(request.headers, error)

    async def _admit(self, request: Request, access: Access) -> None:
        settings, keys = self._settings, self._settings.keys
        foreign = is_foreign(request.headers)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")

        def tokens(audience: str) -> list[str]:
            cookie = "" if foreign else request.cookies.get(f"knockback-{audience}", "")
            return [each for each in (request.query_params.get("token"), bearer, cookie) if each]

        def holds(audience: str) -> bool:
            return any(_same(token, getattr(keys, audience)) for token in tokens(audience))

        is_gm = keys is None or not (settings.lan or foreign) or holds("gm")
        request.state.caller = Caller(is_gm)
        if not is_gm or access == "seat":
            self._requests.spend(request.client and request.client.host)
        links = (keys.gm, keys.players) if keys else ()
        offered = [each for each in tokens("seat") if not any(_same(each, key) for key in links)]
        seat = None
        if offered and access != "gm":
            seat = await run_in_threadpool(_seat_among, self._store, offered)
        request.state.caller = caller = Caller(is_gm, not is_gm and holds("players"), seat)
        caller.check(access)

    def _moving_token(self, request: Request, access: Access) -> Response | None:
        """Move a page's token from the address, where the table can read it, into a cookie."""
        keys, linked = self._settings.lan_keys, request.query_params.get("token", "")
        for audience in {"gm", access} if keys else ():
            if _same(linked, key := getattr(keys, audience)):
                query = urlencode(
                    [pair for pair in request.query_params.items() if pair[0] != "token"]
                )
                response = RedirectResponse(request.url.path + (f"?{query}" if query else ""), 303)
                return remembering(response, audience, key)
        return None


def remembering(response: Response, audience: str, token: str) -> Response:
    response.set_cookie(
        f"knockback-{audience}", token, max_age=_YEAR_SECONDS, httponly=True, samesite="lax"
    )
    return response


def _seat_among(store: Store, tokens: list[str]) -> Seat | None:
    at = table_now(store)
    return next(filter(None, (seat_with(token, at) for token in tokens)), None)


def _same(token: str, key: str) -> bool:
    return compare_digest(token.encode(errors="replace"), key.encode())
