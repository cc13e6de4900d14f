"""One request to Discord, and what its answer means."""

import logging
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Literal

import httpx2
import msgspec
from msgspec import Struct

from knockback._services.channel.errands import Errand
from knockback._store.channel import Webhook

API = "https://discord.com/api/v10"

_PATIENCE_SECONDS = 30
_LONGEST_WAIT_SECONDS = 24 * 3600
_NO_LINK_PREVIEWS = 4
_UNKNOWN_MESSAGE, _UNKNOWN_THREAD, _NEEDS_THREAD = 10008, 10003, 220001
_MODERATED = (200000, 240000)

logging.getLogger("httpx2").setLevel(logging.WARNING)  # below that, it logs each address

Verdict = Literal["taken", "missing", "declined", "later", "unsure", "refused", "gone"]
"""`missing` and `declined` are of one message, `refused` and `gone` of the webhook.

After `later` nothing was done, and after `unsure` it may have been.
"""


class Answer(Struct, frozen=True):
    """`wait_seconds` is how long Discord wants to be left alone. `words` are for the GM."""

    verdict: Verdict
    message: str | None = None
    wait_seconds: float = 0
    words: str | None = None


class _Body(Struct):
    id: str | None = None
    code: int = 0
    retry_after: float = 0


def send(webhook: Webhook, errand: Errand) -> Answer:
    """An error's own words would hold the address, so none is passed on."""
    url = f"{API}/webhooks/{webhook.id}/{webhook.token}"
    query = {"thread_id": webhook.thread} if webhook.thread else {}
    # An edit forgets what the message was first allowed to mention.
    body = {"content": errand.text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    try:
        response = _client().request(
            errand.method,
            f"{url}/messages/{errand.message}" if errand.message else url,
            params=query if errand.message else query | {"wait": "true"},
            json=body if errand.text else None,
            timeout=_PATIENCE_SECONDS,
        )
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
        return Answer("later", words="Discord cannot be reached.")
    except httpx2.HTTPError:
        return Answer("unsure", words="Discord does not answer.")
    return _read(response, errand)


@cache
def _client() -> httpx2.Client:
    """It keeps no connection: one that had gone stale would leave a message in doubt."""
    return httpx2.Client(
        headers={"user-agent": f"DiscordBot (knockback, {version('knockback')})"},
        limits=httpx2.Limits(max_keepalive_connections=0),
    )


def _read(response: httpx2.Response, errand: Errand) -> Answer:
    status, headers, body = response.status_code, response.headers, _Body()
    with suppress(msgspec.DecodeError):
        body = msgspec.json.decode(response.content, type=_Body)
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
    if response.is_success:
        is_id = body.id and body.id.isascii() and body.id.isdecimal()
        return Answer("taken", errand.message or (body.id if is_id else None), wait)
    if status == 429:
        asked = _seconds(body.retry_after) or _seconds(headers.get("retry-after"))
        return Answer("later", None, max(wait, asked))
    if status >= 500:
        return Answer("later" if status == 503 else "unsure", None, wait, "Discord is in trouble.")
    verdict, words = _refusal(status, body.code, errand)
    return Answer(verdict, None, wait, words)


def _refusal(status: int, code: int, errand: Errand) -> tuple[Verdict, str | None]:
    if code == _UNKNOWN_MESSAGE:  # a moderator has deleted it
        return "missing", None
    if code in _MODERATED:
        return "declined", "Discord's moderation blocked a message, which is left out."
    if code in (_NEEDS_THREAD, _UNKNOWN_THREAD):
        return "gone", "Discord needs a thread. Paste the address with ?thread_id=ID at its end."
    if status in (401, 404):
        return "gone", "The Discord webhook is gone. Paste a new one to carry on."
    if errand.message and status == 400:
        return "declined", "Discord would not change an earlier message. Mend it there."
    return "refused", f"Discord refuses the messages (error {code or status})."


def _seconds(said: str | float | None) -> float:
    with suppress(ValueError):
        return min(max(0, float(said or 0)), _LONGEST_WAIT_SECONDS)
    return 0
