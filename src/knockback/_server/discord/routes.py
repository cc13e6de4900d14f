"""The GM's say over the channel. No reply holds the webhook's address."""

from msgspec import Struct

from knockback._api.endpoint import Call, Routes
from knockback._schema.fields import Record
from knockback._server.discord.address import read_webhook
from knockback._server.discord.poster import Poster
from knockback._services.channel import hookup
from knockback._services.channel.errands import lines_waiting


class Discord(Struct, frozen=True):
    """With a `problem`, posting has stopped. A `remark` is about something that did not stop it."""

    connected: bool
    lines_waiting: int
    problem: str | None
    remark: str | None


class SetDiscord(Record, frozen=True):
    """With no `url`, the webhook that Discord refused is tried again."""

    url: str | None = None


def discord_routes(poster: Poster) -> Routes:
    routes = Routes()

    @routes.add("GET", "/discord", reply=Discord)
    def get_discord(call: Call) -> object:
        """Whether the players' story goes to a Discord channel, and how that is going."""
        now = hookup.channel_now(call.store)
        remark = poster.trouble or now.remark
        return Discord(now.webhook is not None, lines_waiting(now), now.problem, remark)

    @routes.add("POST", "/discord", reply=Discord)
    def set_discord(call: Call, body: SetDiscord) -> object:
        """Post the story of the fight on the table to the channel with this webhook."""
        if body.url is None:
            hookup.resume(call.store)
        else:
            hookup.connect(call.store, read_webhook(body.url))
        return get_discord(call)

    @routes.add("DELETE", "/discord", reply=Discord)
    def stop_discord(call: Call) -> object:
        """Stop posting, and forget the webhook."""
        hookup.disconnect(call.store)
        return Discord(False, 0, None, None)

    return routes
