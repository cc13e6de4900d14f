"""A backup of everything: a plain zip of the fights' files and the roster's."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from knockback._errors import KnockbackError, TooLargeError
from knockback._text.encoding import MEGABYTE

LIMIT_MB = 4000
FILE_LIMIT = 5000
ROSTER = "roster.sqlite"

_MARK = "knockback-backup"  # the first file, so that a page knows a backup by its first bytes
_FORMAT = b"1"
_NO_BACKUP = "This file is damaged or only partly copied, or is no backup of everything."
_UNREADABLE = (BadZipFile, EOFError, OSError, RuntimeError, UnicodeError, ValueError, zlib.error)


@contextmanager
def writing(empty_file: Path) -> Iterator[ZipFile]:
    """Nothing is compressed, since most of a large backup is pictures."""
    with ZipFile(empty_file, "w", strict_timestamps=False) as archive:
        archive.writestr(_MARK, _FORMAT)
        yield archive
        count = len(archive.infolist())
    check_size(empty_file.stat().st_size, count)  # one that would not restore is worse than none


def check_size(size: int, files: int = 0) -> None:
    if size > LIMIT_MB * MEGABYTE or files > FILE_LIMIT:
        raise TooLargeError(
            f"A backup holds at most {LIMIT_MB:,} MB and {FILE_LIMIT:,} files. "
            "Export some fights one by one, and delete them."
        )


@contextmanager
def reading(path: Path) -> Iterator[dict[str, Iterator[bytes]]]:
    """Each file's chunks, by its name, which is only ever shown."""
    try:
        archive = ZipFile(path)
    except _UNREADABLE:
        raise KnockbackError(f"{_NO_BACKUP} Use another copy.") from None
    with archive:
        members = archive.infolist()
        check_size(sum(each.file_size for each in members), len(members))
        files = {each.filename: _chunks(archive, each) for each in members if not each.is_dir()}
        if _MARK not in files:
            raise KnockbackError(f"{_NO_BACKUP} Choose a .knockback-backup file.")
        if next(files.pop(_MARK), None) != _FORMAT:
            raise KnockbackError("This backup was made by a newer Knockback. Upgrade Knockback.")
        yield files


def _chunks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(member) as file:
            while chunk := file.read(MEGABYTE):
                yield chunk
    except _UNREADABLE:
        raise KnockbackError("The backup is damaged here. Use another copy.") from None
