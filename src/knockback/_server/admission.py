"""Who is asking, and whether they may: the GM, a seat, or anyone with the players' link."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from knockback._api.endpoint import Access
from knockback._errors import ForbiddenError, KnockbackError, NotFoundError, StorageError
from knockback._server.guard import is_foreign
from knockback._server.pace import Pace
from knockback._server.refusals import refusal
from knockback._server.settings import ServerSettings
from knockback._services.seating import seat_with
from knockback._store.table import Seat, table

Respond = Callable[[Request], Awaitable[Response]]

_YEAR_SECONDS = 365 * 24 * 3600
_ENDED = "This link has ended, or lacks its token. Ask the GM for the one that is in use now."
_UNUSABLE = "A saved file cannot be used. The GM's screen says more."
_REFUSALS = {
    "gm": "This link has ended, or is not the GM's. Use the one that `knockback serve` printed.",
    "players": _ENDED,
    "seat": "You have no seat, or the GM has freed it. Pick a hero again.",
}


class Door:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self._requests = Pace(burst=150, per_second=25)
        self._guesses = Pace(burst=20, per_second=0.1)

    def admitting(self, respond: Respond, access: Access, is_page: bool = False) -> Respond:
        async def admitted(request: Request) -> Response:
            try:
                if is_page and (redirect := self._moving_token(request, access)):
                    return redirect
                await self._admit(request, access)
                return await respond(request)
            except StorageError as error:  # its own words name the GM's files
                told = error if request.state.is_gm else StorageError(_UNUSABLE)
                return refusal(request.headers, told)
            except KnockbackError as error:
                return refusal(request.headers, error)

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
            raise NotFoundError(_ENDED)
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
        request.state.is_gm = is_gm
        if not is_gm or access == "seat":
            self._requests.spend(request.client and request.client.host)
        links = (keys.gm, keys.players) if keys else ()
        offered = [each for each in tokens("seat") if not any(_same(each, key) for key in links)]
        seat = await run_in_threadpool(_seat_among, offered) if offered and access != "gm" else None
        request.state.seat = seat
        if not (
            seat
            if access == "seat"
            else is_gm or (access == "players" and (seat or holds("players")))
        ):
            raise ForbiddenError(_REFUSALS[access], "token")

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


def _seat_among(tokens: list[str]) -> Seat | None:
    at = table()
    return next(filter(None, (seat_with(token, at) for token in tokens)), None)


def _same(token: str, key: str) -> bool:
    return compare_digest(token.encode(errors="replace"), key.encode())
