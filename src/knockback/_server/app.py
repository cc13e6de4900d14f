"""The web application: three pages, their files, and the API."""

import mimetypes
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
from knockback._fight.examples import art_of, examples
from knockback._server.admission import Door
from knockback._server.guard import OwnSiteOnly
from knockback._server.refusals import refusal
from knockback._server.relay import relay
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


def create_app(store: Store, settings: ServerSettings) -> Starlette:
    door, api = Door(store, settings), Api(store, play_aside)
    streams, described = Streams(api.screens), [*ENDPOINTS, *sharing_routes(settings)]
    document = cache(partial(openapi, described))
    endpoints = [
        *described,
        Endpoint("GET", "/openapi.json", lambda call: document(), access="players"),
    ]
    routes: list[BaseRoute] = [
        *(
            Route(
                PREFIX + each.path,
                door.admitting(partial(relay, api, streams, each), each.access),
                methods=[each.method],
            )
            for each in endpoints
        ),
        *(
            Route(
                path,
                door.admitting(
                    partial(_page, file), "gm" if file == "index.html" else "players", is_page=True
                ),
            )
            for path, file in _PAGES.items()
        ),
        Route("/static/examples/{key}.svg", _cover),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/{code}", door.by_code),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(OwnSiteOnly, settings), *_cross_origin(settings)],
        exception_handlers={HTTPException: _no_route},
    )
    app.router.redirect_slashes = False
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
    if (example := examples().get(key := request.path_params["key"])) is None:
        raise HTTPException(404)
    return Response(art_of(key, example), media_type="image/svg+xml")


async def _page(file: str, request: Request) -> Response:
    return FileResponse(_STATIC / file)


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = "There is no such page."
    if request.url.path.startswith("/api"):
        message = f"{error.detail}. {PREFIX}/openapi.json lists the routes and their methods."
    response = refusal(request.headers, KnockbackError(message), error.status_code)
    response.headers.update(error.headers or {})
    return response
