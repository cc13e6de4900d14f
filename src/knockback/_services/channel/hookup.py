"""Giving the table a channel, and taking it away."""

from collections.abc import Callable

from msgspec.structs import replace

from knockback._store import channel_file
from knockback._store.channel import Channel, Webhook
from knockback._store.channel_file import change_channel
from knockback._store.store import Store

channel_now = channel_file.channel
disconnect = channel_file.delete_channel
turn_to_post = channel_file.turn_to_post


def connect(store: Store, webhook: Webhook) -> None:
    """Another webhook carries on where the last one stopped, but cannot edit its messages."""

    def connected(old: Channel) -> Channel:
        if webhook != old.webhook:
            posts = tuple(replace(post, message=None) for post in old.posts)
            old = replace(old, posts=posts, cue_message=None, cue_posted="")
        return replace(old, webhook=webhook, problem=None, remark=None)

    change_channel(store, connected)


def resume(store: Store) -> None:
    if webhook := channel_now(store).webhook:
        change_while(store, webhook, lambda old: replace(old, problem=None, remark=None))


def change_while(store: Store, webhook: Webhook, change: Callable[[Channel], Channel]) -> None:
    """Unless the GM has meanwhile changed the webhook, or stopped it."""
    if channel_now(store).webhook == webhook:
        change_channel(store, lambda old: change(old) if old.webhook == webhook else old)
