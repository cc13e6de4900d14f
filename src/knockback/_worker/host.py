"""One window's requests and feeds. Any request may be run again, from the files as they were."""

from collections.abc import Iterable
from pathlib import Path

from knockback._api.api import Api
from knockback._api.endpoint import Caller, Response
from knockback._api.feeds import Feed
from knockback._store.store import Store
from knockback._worker.simulating import Simulating


class Host:
    def __init__(self, folder: str, is_gm: bool) -> None:
        self.simulating = Simulating()
        self._api = Api(Store(Path(folder)), self.simulating.begin)
        self._caller = Caller(is_gm=is_gm, watches=True)
        self._feeds: dict[int, Feed] = {}

    def request(
        self, number: int, method: str, url: str, body: bytes
    ) -> tuple[int, str, Iterable[bytes]] | None:
        """A status, a media type and the content. A stream has none, and goes by its `number`."""
        answer = self._api.request(self._caller, method, url, body)
        if isinstance(answer, Response):
            content = answer.content
            chunks = [content] if isinstance(content, bytes) else content
            return answer.status, answer.media_type, chunks
        self.close(number)
        self._feeds[number] = answer
        self._api.screens.feeds.add(answer)
        return None

    def close(self, number: int) -> None:
        if feed := self._feeds.pop(number, None):
            self._api.screens.feeds.remove(feed)

    def refresh(self) -> None:
        """Read the files again. No feed is told until `events` is asked."""
        if self._feeds:
            self._api.screens.refresh()

    def events(self) -> list[tuple[int, str, str]]:
        """Each is a stream's number, a kind and JSON."""
        return [
            (number, event.kind, event.data)
            for number, feed in self._feeds.items()
            if (event := feed.catch_up(self._api.screens))
        ]
