"""The web application: three pages, their files, and the API."""

import mimetypes
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from knockback._api.api import ENDPOINTS, Api
from knockback._api.endpoint import Endpoint
from knockback._api.openapi import PREFIX, openapi
from knockback._errors import KnockbackError
from knockback._fight.examples import art_of, sceneries
from knockback._server.admission import Door
from knockback._server.discord.poster import Poster
from knockback._server.discord.routes import discord_routes
from knockback._server.guard import OwnSiteOnly
from knockback._server.reach import Reach
from knockback._server.refusals import refusal
from knockback._server.relay import Relay
from knockback._server.settings import ServerSettings
from knockback._server.sharing import sharing_routes
from knockback._server.simulating import play_aside
from knockback._server.streams import Streams
from knockback._store.store import Store

_STATIC = Path(__file__).parent.parent / "_page"
_PAGES = {"/": "index.html", "/players": "players.html", "/quick": "quick.html"}
_PAGES |= {f"/{file}": file for file in _PAGES.values()}

# Some Windows registries call JavaScript plain text, and browsers then refuse the modules.
mimetypes.add_type("text/javascript", ".js")


def create_app(
    store: Store, settings: ServerSettings, relisten: Callable[[bool], None] = lambda lan: None
) -> Starlette:
    reach, api = Reach(store, settings, relisten), Api(store, play_aside)
    streams, poster = Streams(api.screens), Poster(store, api.screens)
    described = [*ENDPOINTS, *sharing_routes(reach), *discord_routes(poster)]
    door, relay = Door(store, reach, streams), Relay(api, reach, streams)
    document = cache(partial(openapi, described))
    endpoints = [
        *described,
        Endpoint("GET", "/openapi.json", lambda call: document(), access="players"),
    ]
    routes: list[BaseRoute] = [
        *(
            Route(
                PREFIX + each.path,
                door.admitting(partial(relay.answer, each), each.access),
                methods=[each.method],
            )
            for each in endpoints
        ),
        *(
            Route(
                path,
                door.showing(partial(_page, file), "gm" if file == "index.html" else "players"),
            )
            for path, file in _PAGES.items()
        ),
        Route(f"{PREFIX}/link", door.admitting(door.keep_link, "players"), methods=["POST"]),
        Route("/static/examples/{key}.svg", _cover),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/{code}", door.by_code),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(OwnSiteOnly, reach), *_cross_origin(settings)],
        exception_handlers={HTTPException: _no_route, Exception: _fault},
    )
    app.router.redirect_slashes = False
    app.state.poster = poster  # for whoever listens to start
    return app


def _cross_origin(settings: ServerSettings) -> list[Middleware]:
    allowed: dict[str, Any] = {
        "allow_origins": settings.origins,
        "allow_methods": ["GET", "POST", "DELETE"],
        "allow_headers": ["authorization", "content-type"],
        "allow_private_network": True,
    }
    return [Middleware(CORSMiddleware, **allowed)] if settings.origins else []


def _cover(request: Request) -> Response:
    if (example := sceneries().get(key := request.path_params["key"])) is None:
        raise HTTPException(404)
    return Response(art_of(key, example), media_type="image/svg+xml")


async def _page(file: str, request: Request) -> Response:
    return FileResponse(_STATIC / file)


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = "There is no such page."
    if request.scope["path"].startswith("/api"):
        message = f"{error.detail}. {PREFIX}/openapi.json lists the routes and their methods."
    response = refusal(request, KnockbackError(message), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _fault(request: Request, error: Exception) -> Response:
    """In our own shape, so that a page can tell it from a front's error."""
    message = "Knockback met a fault of its own. The window where it runs says more."
    return refusal(request, KnockbackError(message), 500)
