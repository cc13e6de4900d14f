"""An error as its reader wants it: JSON for a program, and a page for a person."""

from html import escape

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from knockback._api.api import status_of_error
from knockback._errors import KnockbackError

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Knockback</title>
<link rel="icon" href="{base}/static/icon.svg">
<link rel="stylesheet" href="{base}/static/css/players.css">
<p class="waiting"><span class="logo">Knockback!</span>{message}</p>
</html>
"""


def refusal(request: HTTPConnection, error: KnockbackError, status: int | None = None) -> Response:
    status = status or status_of_error(error)
    if request.headers.get("accept", "").startswith("text/html"):
        base = request.state.front.path if request.state.front else ""
        return HTMLResponse(_PAGE.format(base=base, message=escape(error.message)), status)
    return Response(msgspec.json.encode(error.to_dict()), status, media_type="application/json")
