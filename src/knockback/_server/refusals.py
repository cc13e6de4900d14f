"""An error as its reader wants it: JSON for a program, and a page for a person."""

from html import escape

import msgspec
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response

from knockback._api.api import status_of_error
from knockback._errors import (
    KnockbackError,
)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Knockback</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/css/players.css">
<p class="waiting"><span class="logo">Knockback!</span>{message}</p>
</html>
"""


def refusal(headers: Headers, error: KnockbackError, status: int | None = None) -> Response:
    status = status or status_of_error(error)
    if headers.get("accept", "").startswith("text/html"):
        return HTMLResponse(_PAGE.format(message=escape(error.message)), status)
    return Response(msgspec.json.encode(error.to_dict()), status, media_type="application/json")
