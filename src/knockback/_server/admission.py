"""Who is asking, and whether they may: the GM, a seat, or anyone with the players' link."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from knockback._api.api import as_told
from knockback._api.endpoint import LINK_ENDED, Access, Caller
from knockback._errors import ForbiddenError, KnockbackError, NotFoundError
from knockback._server.cookies import keeping, kept, pass_of, without_gm_cookie
from knockback._server.fronts import FORWARDED, asker, is_forwarded, is_local
from knockback._server.guard import is_foreign
from knockback._server.pace import Pace
from knockback._server.reach import Reach
from knockback._server.refusals import refusal
from knockback._server.settings import Audience, ServerSettings
from knockback._server.streams import Streams
from knockback._services.seating import seat_with, table_now
from knockback._store.store import Store
from knockback._store.table import Seat

Respond = Callable[[Request], Awaitable[Response]]


class Door:
    def __init__(self, store: Store, reach: Reach, streams: Streams) -> None:
        self._store, self._reach, self._streams = store, reach, streams
        self._requests = Pace(burst=150, per_second=25)
        self._guesses = Pace(burst=20, per_second=0.1)

    def admitting(self, respond: Respond, access: Access) -> Respond:
        async def admitted(request: Request) -> Response:
            request.state.caller = Caller()
            try:
                await self._admit(request, access)
                return await respond(request)
            except KnockbackError as error:
                return refusal(request, as_told(error, request.state.caller))

        return admitted

    def showing(self, page: Respond, audience: Audience) -> Respond:
        """A page holds nothing of a fight. It is refused only so that a person is told at once."""

        async def shown(request: Request) -> Response:
            keys, linked = self._reach.settings.keys, request.query_params.get("token")
            if keys and _same(linked or "", keys.gm):
                return keeping(request, await page(request), "pass", pass_of(keys))
            if keys and audience == "players" and _same(linked or "", keys.players):
                return keeping(request, _without_token(request), "players", keys.players)
            has_pass = keys and _same(kept(request, "pass"), pass_of(keys))
            # A public link's token follows a #, where only the page can read it.
            if has_pass or (self._reach.settings.public and linked is None):
                return await page(request)
            return await self.admitting(page, audience)(request)

        async def tidied(request: Request) -> Response:
            return without_gm_cookie(request, await shown(request))

        return tidied

    async def keep_link(self, request: Request) -> Response:
        """Leave the cookie that the caller's link would, had its token come with the page."""
        response, keys = JSONResponse({"status": "done"}), self._reach.settings.keys
        if keys and request.state.caller.is_gm:
            return keeping(request, response, "pass", pass_of(keys))
        if keys and request.state.caller.watches:
            return keeping(request, response, "players", keys.players)
        return response

    async def by_code(self, request: Request) -> Response:
        """A short address that can be typed on a TV. Wrong guesses soon run out, for everyone."""
        settings, typed = self._reach.settings, request.path_params["code"].lower().replace("-", "")
        keys, codes = settings.keys, settings.codes
        try:
            if not (keys and codes):
                raise NotFoundError("There is no such page.")
            self._guesses.spend(None, cost=0)
            if _same(typed, codes["players"]):
                return keeping(request, RedirectResponse("players", 303), "players", keys.players)
            if "gm" in codes and _same(typed, codes["gm"]):
                arriving = RedirectResponse(f"./#token={keys.gm}", 303)
                return keeping(request, arriving, "pass", pass_of(keys))
            self._guesses.spend(None, cost=len(typed) in map(len, codes.values()))
            raise NotFoundError(LINK_ENDED)
        except KnockbackError as error:
            return refusal(request, error)

    async def _admit(self, request: Request, access: Access) -> None:
        settings = self._reach.settings
        keys, foreign = settings.keys, is_foreign(request, settings)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        sent = [each for each in (request.query_params.get("token"), bearer) if each]
        link, seated = ("", "") if foreign else (kept(request, "players"), kept(request, "seat"))
        links = (keys.gm, keys.players) if keys else ()

        is_gm = (not foreign and _needs_no_token(request, settings)) or bool(
            keys and any(_same(each, keys.gm) for each in sent)
        )
        watches = bool(keys and any(_same(each, keys.players) for each in [*sent, link]))
        request.state.caller = Caller(is_gm)
        offered = [each for each in [*sent, seated] if not any(_same(each, key) for key in links)]
        seat = None
        if any(offered) and access != "gm":
            seat = await run_in_threadpool(_seat_among, self._store, offered)
        request.state.caller = caller = Caller(is_gm, watches and not is_gm, seat)
        # Behind a front that names nobody, the seats are still told apart.
        request.state.asker = asker(request, settings.public), seat and seat.who
        if (not is_gm or access == "seat") and not self._streams.expects(request):
            self._requests.spend(request.state.asker)
        if not (is_gm or watches or seat or settings.public) and is_forwarded(request):
            raise ForbiddenError(FORWARDED, "token")
        caller.check(access)


def _needs_no_token(request: Request, settings: ServerSettings) -> bool:
    return not settings.guarded and is_local(request) and not is_forwarded(request)


def _without_token(request: Request) -> Response:
    """Relative, so that it holds under any path."""
    query = urlencode([pair for pair in request.query_params.items() if pair[0] != "token"])
    return RedirectResponse(request.scope["path"][1:] + (f"?{query}" if query else ""), 303)


def _seat_among(store: Store, tokens: list[str]) -> Seat | None:
    at = table_now(store)
    return next(filter(None, (seat_with(token, at) for token in tokens)), None)


def _same(token: str, key: str) -> bool:
    return compare_digest(token.encode(errors="replace"), key.encode())
