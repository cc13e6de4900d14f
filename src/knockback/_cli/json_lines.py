"""Reading requests as they arrive, in memory that does not grow with the input."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain

from knockback._contract import REQUEST_LIMIT_MB
from knockback._text.encoding import MEGABYTE, unicode_form

_LIMIT = REQUEST_LIMIT_MB * MEGABYTE
_CHUNK = 128 * 1024


def batches(file: BufferedIOBase) -> Iterator[list[bytes]]:
    """The text of each request, in batches of whatever has arrived so far."""
    return _batches(_utf8_chunks(file))


def _utf8_chunks(file: BufferedIOBase) -> Iterator[bytes]:
    """Whatever has arrived so far, piece by piece, in UTF-8 with no byte order mark."""
    head = file.read1(_CHUNK)
    while 0 < len(head) < 4 and b"\n" not in head and (more := file.read1(_CHUNK)):
        head += more
    rest = iter(lambda: file.read1(_CHUNK), b"")
    encoding = unicode_form(head[:4])
    if encoding.startswith("utf-8"):
        return chain([head.removeprefix(codecs.BOM_UTF8)], rest)
    return map(str.encode, codecs.iterdecode(chain([head], rest), encoding, errors="replace"))


def _batches(chunks: Iterator[bytes]) -> Iterator[list[bytes]]:
    """The requests that each chunk completes. Of an overlong one, only enough to refuse it."""
    pending, first = bytearray(), True
    for chunk in chain(chunks, [b"\n"]):
        *ends, start = chunk.replace(b"\r", b"\n").split(b"\n")
        if ends:
            ends[0], pending = bytes(pending) + ends[0], bytearray()
        if len(pending) <= _LIMIT:
            pending += start
        lines = [line for line in ends if line.strip() or len(line) > _LIMIT]
        if first and lines and lines[0].strip() == b"{":
            yield [_whole(b"\n".join([*lines, pending]), chunks)]
            return
        first = first and not lines
        yield lines


def _whole(start: bytes, chunks: Iterator[bytes]) -> bytes:
    """One pretty-printed request."""
    text = bytearray(start)
    for chunk in chunks:
        if len(text) <= _LIMIT:
            text += chunk
    return bytes(text)
