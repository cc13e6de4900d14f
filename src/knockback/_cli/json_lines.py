"""Reading requests as they arrive, in memory that does not grow with the input.

A request is usually one line. One that is left open goes on over the next lines, and an array
stands for the requests in it.
"""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain

import msgspec

from knockback._contract import REQUEST_LIMIT_MB
from knockback._text.encoding import MEGABYTE, unicode_form

_LIMIT = REQUEST_LIMIT_MB * MEGABYTE
_CHUNK = 128 * 1024
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')

_skim = msgspec.json.Decoder(msgspec.Raw).decode
_skim_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


def batches(file: BufferedIOBase) -> Iterator[list[bytes]]:
    """The text of each request, in batches of whatever has arrived so far."""
    joiner = _Joiner(is_patient=file.seekable())
    for lines, is_caught_up in _lines(_utf8_chunks(file)):
        texts = [text for line in lines for text in joiner.add(line)]
        if is_caught_up and not joiner.is_patient:
            texts += joiner.close()  # A program that sent a broken line is waiting to hear so.
        yield [request for text in texts for request in _requests_in(text)]
    yield [*joiner.close()]


class _Joiner:
    """Joins the lines of a request that is spread over several."""

    def __init__(self, is_patient: bool) -> None:
        self.is_patient = is_patient
        self._text = bytearray()
        self._depth = 0
        self._last_sign = b""

    def add(self, line: bytes) -> Iterator[bytes]:
        """The texts that this line completes, or shows to be broken."""
        if self._text and self._starts_anew(line):
            yield from self.close()
        if not self._text and not _is_left_open(line):
            yield line
            return
        self.is_patient |= bool(self._text) or line.strip() in (b"{", b"[")
        if len(self._text) <= _LIMIT:
            self._text += line + b"\n"
        signs = _STRING.sub(b'"', line).strip()
        self._depth += sum(map(signs.count, b"{[")) - sum(map(signs.count, b"}]"))
        self._last_sign = signs[-1:]
        if self._depth <= 0:
            yield from self.close()

    def close(self) -> Iterator[bytes]:
        """What has been gathered, whole or not."""
        if self._text:
            yield bytes(self._text)
        self._text, self._depth = bytearray(), 0

    def _starts_anew(self, line: bytes) -> bool:
        """Whether this is the next request, so that a broken one does not swallow the rest."""
        if not line.startswith(b"{"):
            return False
        if self._last_sign not in (b":", b",", b"["):
            return True
        if self._text[:100].lstrip().startswith(b"["):
            return False
        is_next_member = self._last_sign == b"," and self._depth == 1
        return is_next_member or (b'"game"' in line and _fault_in(line) is None)


def _fault_in(text: bytes) -> str | None:
    try:
        _skim(text)
    except (msgspec.DecodeError, RecursionError) as error:
        return str(error)
    return None


def _is_left_open(line: bytes) -> bool:
    is_cut = len(line) <= _LIMIT and "truncated" in (_fault_in(line) or "")
    return is_cut and line.lstrip().startswith((b"{", b"["))


def _requests_in(text: bytes) -> list[bytes]:
    """An array's requests. Any other array is left whole, to be refused as one."""
    if text[:100].lstrip().startswith(b"[") and len(text) <= _LIMIT and not _fault_in(text):
        requests = [*map(bytes, _skim_array(text))]
        if any(request.startswith(b"{") for request in requests):
            return requests
    return [text]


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


def _lines(chunks: Iterator[bytes]) -> Iterator[tuple[list[bytes], bool]]:
    """The lines that each chunk completes, and whether it ended with one.

    Of an overlong line, only enough to refuse it.
    """
    pending = bytearray()
    for chunk in chain(chunks, [b"\n"]):
        *ends, start = chunk.replace(b"\r", b"\n").split(b"\n")
        if ends:
            ends[0], pending = bytes(pending) + ends[0], bytearray()
        if len(pending) <= _LIMIT:
            pending += start
        yield [line for line in ends if line.strip() or len(line) > _LIMIT], not pending
