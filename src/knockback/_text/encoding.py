"""Bytes to text, however an editor or a spreadsheet saved them."""

from collections.abc import Iterator
from pathlib import Path

from knockback._errors import KnockbackError

MEGABYTE = 1024 * 1024
TEXT_LIMIT_MB = 8

# What spreadsheets and editors save. With one accent to go by, a rarer one would often win.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp874", "cp932", "cp949", "gb18030", "big5", *(f"cp{page}" for page in range(1250, 1257))),
)


def unicode_form(head: bytes) -> str:
    """The form of Unicode that a text's first four bytes point to."""
    from json import detect_encoding

    return detect_encoding(head)


def decode_text(data: bytes) -> str:
    """The text of a file, with no byte order mark and with plain line ends."""
    try:
        text = data.decode(unicode_form(data[:4]))
    except UnicodeDecodeError:
        import chardet  # slower to load than a whole ruling

        guess = chardet.detect(data, include_encodings=_ENCODINGS)
        text = data.decode(guess["encoding"] or "cp1252", errors="replace")
    return text.lstrip("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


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


def read_chunks(path: Path) -> Iterator[bytes]:
    """The same, for a file that may be too large to hold."""
    try:
        with path.open("rb") as file:
            while chunk := file.read(MEGABYTE):
                yield chunk
    except OSError as error:
        raise KnockbackError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def check_text_size(size: int) -> None:
    """Refuse more text than any roster or book of stat blocks has."""
    if size > TEXT_LIMIT_MB * MEGABYTE:
        raise KnockbackError(
            f"This is no map, and is larger than the limit of {TEXT_LIMIT_MB} MB for a text. "
            "Split it, or choose another file."
        )
