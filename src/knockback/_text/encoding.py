"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
from pathlib import Path

from knockback._errors import KnockbackError

MEGABYTE = 1024 * 1024
TEXT_LIMIT_MB = 8

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def sniff_encoding(head: bytes) -> str:
    """The Unicode encoding that the first four bytes point to."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) >= 2 and (head[0] == 0) != (head[1] == 0):
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"


def decode_text(data: bytes) -> str:
    """The text of a file, with no byte order mark and with plain line ends."""
    encoding = sniff_encoding(data[:4])
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        is_unicode = encoding != "utf-8-sig" or data.startswith(codecs.BOM_UTF8)
        text = data.decode(encoding, errors="replace") if is_unicode else _decode_legacy(data)
    return text.lstrip("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


def _decode_legacy(data: bytes) -> str:
    from knockback._text.code_pages import likeliest_code_page

    return data.decode(likeliest_code_page(data), errors="replace")


def read_bytes(path: Path, limit_mb: int) -> bytes:
    """The content of a file that a user named, or an error that says why not."""
    try:
        with path.open("rb") as file:
            too_big = path.stat().st_size > limit_mb * MEGABYTE
            data = b"" if too_big else file.read(limit_mb * MEGABYTE + 1)
    except OSError as error:
        raise KnockbackError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if too_big or len(data) > limit_mb * MEGABYTE:
        raise KnockbackError(f"{path} is larger than the limit of {limit_mb} MB.")
    return data


def check_text_size(size: int) -> None:
    """Refuse more text than any roster or book of stat blocks has."""
    if size > TEXT_LIMIT_MB * MEGABYTE:
        raise KnockbackError(
            f"This is no map, and is larger than the limit of {TEXT_LIMIT_MB} MB for a text. "
            "Split it, or choose another file."
        )
