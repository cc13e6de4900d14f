"""The one request that next brings the channel nearer to its story, and what its answer changes."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._render.markdown import fits
from knockback._store.channel import Channel, Place, Post

SENT_AGAIN = "\n*(Sent again: Discord did not say whether it had come.)*"

_Lines = deque[tuple[Place, str]]


class Errand(Struct, frozen=True):
    """With no `message`, the `text` is posted; with no `text`, the `message` is deleted.

    `done` takes the message's id, or None if Discord will not have it, and records that.
    """

    message: str | None
    text: str
    done: Callable[[Channel, str | None], Channel]
    is_new_story: bool = False

    @property
    def method(self) -> Literal["POST", "PATCH", "DELETE"]:
        return "POST" if self.message is None else "PATCH" if self.text else "DELETE"


def next_errand(now: Channel) -> Errand | None:
    """Earlier messages are mended first, then the story goes on, and the cue comes last."""
    if now.webhook is None or now.problem:
        return None
    lines: _Lines = deque(
        ((passage.number, number), line)
        for passage in now.passages
        for number, line in enumerate(passage.lines)
    )
    for post in now.posts:
        if post.message is None:
            while lines and lines[0][0] <= post.last:
                lines.popleft()
            continue
        text, last = _taken(lines, post.last)
        # What no longer fits passes to the next message.
        has_spilled = bool(lines) and lines[0][0] <= post.last
        if text != post.text:
            return _mending(post, replace(post, text=text, last=last if has_spilled else post.last))
    if lines:
        return _telling(*_taken(lines, lines[-1][0]), now.unconfirmed)
    if now.cue_message and (now.cue != now.cue_posted or not now.cue):
        return Errand(
            now.cue_message, "", lambda old, _: replace(old, cue_message=None, cue_posted="")
        )
    if now.cue and now.cue != now.cue_posted:
        return Errand(
            None, now.cue, lambda old, id_: replace(old, cue_message=id_, cue_posted=now.cue)
        )
    return None


def lines_waiting(now: Channel) -> int:
    sent = now.posts[-1].last[0] if now.posts else 0
    return sum(len(each.lines) for each in now.passages if each.number > sent)


def _taken(lines: _Lines, until: Place) -> tuple[str, Place]:
    """As many of the first lines as fit one message, and the place of the last."""
    text, last = "", until
    while lines and lines[0][0] <= until:
        longer = f"{text}\n{lines[0][1]}".lstrip("\n")
        if text and not fits(longer + SENT_AGAIN):
            break
        text, last = longer, lines.popleft()[0]
    return text, last


def _mending(post: Post, mended: Post) -> Errand:
    def done(old: Channel, message: str | None) -> Channel:
        kept = [replace(mended, message=message)] if mended.text else []
        posts = (
            new for each in old.posts for new in (kept if each.message == post.message else [each])
        )
        return replace(old, posts=tuple(posts))

    return Errand(post.message, mended.text, done)


def _telling(text: str, last: Place, may_repeat: bool) -> Errand:
    def done(old: Channel, message: str | None) -> Channel:
        posts = (*old.posts, Post(message, last, text))
        return replace(old, posts=posts, cue_posted="", unconfirmed=False)

    return Errand(None, text + SENT_AGAIN * may_repeat, done, is_new_story=True)
