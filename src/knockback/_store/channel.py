"""A Discord channel: its webhook, the story that it should hold, and what has been posted.

These Structs are stored: changing one needs a migration.
"""

from msgspec import Struct

Place = tuple[int, int]
"""The number of a passage, and of a line in it."""


class Webhook(Struct, frozen=True):
    """Whoever has the `token` can post to the channel."""

    id: str
    token: str
    thread: str | None = None

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


class Passage(Struct, frozen=True):
    """The entry with this `version` in the fight with this id, or with 0 its heading.

    One that was undone has no `lines`, and keeps its place for a redo.
    """

    number: int
    fight: str
    version: int
    lines: tuple[str, ...]


class Post(Struct, frozen=True):
    """A message that holds the lines after the one before it, up to `last`.

    With no `message`, it is past editing.
    """

    message: str | None
    last: Place
    text: str


class Channel(Struct, frozen=True):
    """`cue` says who is awaited, and is kept last in the channel as `cue_message`.

    Each fight is followed from after the version that `since` has for it. `unconfirmed` is set
    from before lines are sent until Discord says whether it took them. With a `problem`, nothing
    is sent; a `remark` is about one message.
    """

    webhook: Webhook | None = None
    passages: tuple[Passage, ...] = ()
    since: dict[str, int] = {}
    posts: tuple[Post, ...] = ()
    cue: str = ""
    cue_message: str | None = None
    cue_posted: str = ""
    unconfirmed: bool = False
    problem: str | None = None
    remark: str | None = None
