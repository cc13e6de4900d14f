"""A webhook's address. Only its id and token are kept, so it cannot name where a request goes."""

import re

from knockback._errors import KnockbackError
from knockback._store.channel import Webhook

_ADDRESS = re.compile(
    r"https://((canary|ptb)\.)?discord(app)?\.com/api(/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})/?"
    r"(\?(wait=true&?)?(thread_id=(?P<thread>\d{1,20}))?(&wait=true)?)?",
    re.ASCII,
)


def read_webhook(text: str) -> Webhook:
    if found := _ADDRESS.fullmatch(text.strip()):
        return Webhook(found["id"], found["token"], found["thread"])
    # It may be a mistyped secret, so it is not quoted.
    raise KnockbackError(
        "That is no Discord webhook. In the channel's settings, open Integrations, then Webhooks, "
        "and press Copy Webhook URL. It begins with https://discord.com/api/webhooks/.",
        "url",
    )
