"""An error as its reader wants it: JSON for a program, and a page for a person."""

from html import escape

import msgspec
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response

from knockback._errors import (
    ForbiddenError,
    KnockbackError,
    NotFoundError,
    StaleError,
    StorageError,
    TooFastError,
    TooLargeError,
)

_STATUS_OF_ERROR = {
    ForbiddenError: 403,
    NotFoundError: 404,
    StaleError: 409,
    StorageError: 409,
    TooLargeError: 413,
    TooFastError: 429,
}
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
    status = status or _STATUS_OF_ERROR.get(type(error), 422)
    if headers.get("accept", "").startswith("text/html"):
        return HTMLResponse(_PAGE.format(message=escape(error.message)), status)
    return Response(msgspec.json.encode(error.to_dict()), status, media_type="application/json")
