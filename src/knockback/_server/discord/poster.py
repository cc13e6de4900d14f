"""Keeping the channel up to date. Play never waits for it, nor the story for Discord."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import TYPE_CHECKING

from msgspec.structs import replace

from knockback._api.feeds import Screens
from knockback._errors import KnockbackError
from knockback._services.channel.errands import Errand, next_errand
from knockback._services.channel.hookup import change_while, channel_now, turn_to_post
from knockback._services.channel.story import follow_table
from knockback._store.channel import Channel
from knockback._store.store import Store

if TYPE_CHECKING:
    from knockback._server.discord.webhook import Answer

_LOOK_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 60
_LAST_ANSWER_SECONDS = 5

_log = logging.getLogger(__name__)


class Poster:
    """`look` and `post` each take one step, and return the seconds until their next.

    `trouble` is why lines are waiting, while that may pass by itself.
    """

    def __init__(self, store: Store, screens: Screens) -> None:
        self.trouble: str | None = None
        self._store, self._screens = store, screens
        self._seen: object = None
        self._failures = 0
        self._unkept: Callable[[], None] | None = None
        self._stopping = Event()
        self._threads = [
            Thread(target=self._repeat, args=[step], daemon=True) for step in (self.look, self.post)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """An answer that is on its way is waited for, or its lines would be sent again."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(_LAST_ANSWER_SECONDS)

    def look(self) -> float:
        try:
            now = channel_now(self._store)
            self._seen, notice = follow_table(self._store, now, self._seen), now.problem
        except KnockbackError as error:
            notice = error.message
        notice = notice and f"The story has stopped going to Discord. {notice}"
        if notice and notice != self._screens.notice:
            _log.warning(notice)
        self._screens.notice = notice
        return _LOOK_SECONDS

    def post(self) -> float:
        try:
            self._keep_answer()
            if next_errand(channel_now(self._store)):
                with turn_to_post(self._store) as now:
                    if errand := next_errand(now):
                        return self._run(now, errand)
            self.trouble = None
        except KnockbackError as error:
            self.trouble = error.message
        return _LOOK_SECONDS

    def _run(self, now: Channel, errand: Errand) -> float:
        from knockback._server.discord.webhook import send  # its library is slow to load

        assert now.webhook
        change = partial(change_while, self._store, now.webhook)
        change(lambda old: replace(old, unconfirmed=old.unconfirmed or errand.is_new_story))
        answer = send(now.webhook, errand)
        self._unkept = partial(change, partial(_answered, now.unconfirmed, errand, answer))
        self._keep_answer()
        has_failed = answer.verdict in ("later", "unsure")
        self.trouble = answer.words if has_failed else None
        self._failures = self._failures + 1 if has_failed and not answer.wait_seconds else 0
        pause = min(2 ** min(self._failures, 10) - 1, _LONGEST_PAUSE_SECONDS)
        return float(max(answer.wait_seconds, pause))

    def _keep_answer(self) -> None:
        """Nothing more is sent until it is on disk, or a full disk would repeat a line for ever."""
        if self._unkept:
            self._unkept()
            self._unkept = None

    def _repeat(self, step: Callable[[], float]) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                pause = step()
            except Exception:  # or the channel would fall silent for good
                _log.exception("The Discord channel cannot be brought up to date.")
                pause = _LONGEST_PAUSE_SECONDS


def _answered(was_unconfirmed: bool, errand: Errand, answer: "Answer", old: Channel) -> Channel:
    if answer.verdict == "unsure":
        return old
    old = replace(old, unconfirmed=was_unconfirmed)
    match answer.verdict:
        case "later":
            return old
        case "refused":
            return replace(old, problem=answer.words)
        case "gone":  # Discord shuts out an address that goes on asking
            return replace(old, problem=answer.words, webhook=None)
    return replace(errand.done(old, answer.message), remark=answer.words or old.remark)
