"""A large body that comes in pieces, each small enough for a front that limits an upload."""

import re
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from knockback._api.endpoint import Endpoint
from knockback._errors import KnockbackError, StorageError
from knockback._text.encoding import MEGABYTE

_MOST_AT_ONCE = 4
_PIECE = re.compile(r"(?P<id>[\w-]{1,40}) (?P<start>\d{1,12})/(?P<total>\d{1,12})", re.ASCII)


class Uploads:
    """Those that are under way. One that was abandoned gives way to a later one."""

    def __init__(self) -> None:
        self._files: dict[str, IO[bytes]] = {}

    def add(self, endpoint: Endpoint, header: str, piece: bytes) -> Iterator[bytes] | None:
        """The whole body, if this was its last piece."""
        if not (said := _PIECE.fullmatch(header)):
            raise KnockbackError("Write Knockback-Piece as ID START/TOTAL, such as a1 0/2000000.")
        start, total = int(said["start"]), int(said["total"])
        endpoint.check_size(total)
        try:
            file = self._files.pop(said["id"], None) or tempfile.TemporaryFile()  # noqa: SIM115
            if file.tell() != start or start + len(piece) > total:
                file.close()
                raise KnockbackError("A piece of the upload went missing. Send it again.")
            file.write(piece)
        except OSError as error:
            raise StorageError(f"Cannot keep the upload: {error.strerror}.") from None
        if file.tell() == total:
            return _emptied(file)
        self._files[said["id"]] = file
        for abandoned in [*self._files][:-_MOST_AT_ONCE]:
            self._files.pop(abandoned).close()
        return None


def _emptied(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MEGABYTE), b"")
