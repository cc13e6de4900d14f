"""The stat blocks inside a Hero Lab portfolio, unzipped in memory and within limits."""

import io
import zlib
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from knockback._errors import KnockbackError
from knockback._text.encoding import MEGABYTE

UNZIPPED_LIMIT_MB = 200
MEMBER_LIMIT = 10_000

_ENTRY_SIGNATURE = b"PK\x01\x02"
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


class Portfolio(NamedTuple):
    """Text blocks are unpacked only when there are no XML ones."""

    index_xml: bytes
    xml_blocks: list[bytes]
    text_blocks: list[bytes]


def unpack(data: bytes) -> Portfolio:
    """The parts that are worth reading. Pictures and raw build data stay in the zip."""
    if data.count(_ENTRY_SIGNATURE) > MEMBER_LIMIT:
        raise KnockbackError(f"This zip holds more than the limit of {MEMBER_LIMIT:,} files.")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _unpacked(archive)
    except KnockbackError:
        raise
    except _ZIP_FAULTS:
        raise KnockbackError(
            "This zip is damaged, cut short or locked by a password. Save the portfolio again."
        ) from None


def _unpacked(archive: ZipFile) -> Portfolio:
    if sum(member.file_size for member in archive.infolist()) > UNZIPPED_LIMIT_MB * MEGABYTE:
        raise KnockbackError(f"This zip expands past the limit of {UNZIPPED_LIMIT_MB} MB.")
    index = _contents(archive, "index.xml")
    xml_blocks = _contents(archive, "statblocks_xml/")
    if not index and not xml_blocks:
        raise KnockbackError(
            "This zip is not a Hero Lab portfolio: it has no index.xml. "
            "Unzip it, and import the files in it."
        )
    text_blocks = [] if xml_blocks else _contents(archive, "statblocks_text/")
    return Portfolio(b"".join(index[:1]), xml_blocks, text_blocks)


def _contents(archive: ZipFile, prefix: str) -> list[bytes]:
    return [
        _content(archive, member)
        for member in archive.infolist()
        if member.filename.replace("\\", "/").lower().startswith(prefix) and member.file_size
    ]


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    # A header may understate the size. Asking for that much bounds Deflate, but no other method.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise KnockbackError("This zip is compressed in a way that Hero Lab does not use.")
    with archive.open(member) as file:
        return file.read(member.file_size)
