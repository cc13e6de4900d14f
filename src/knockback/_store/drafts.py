"""Every file that we write begins as a draft beside its place, and takes it whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".draft-knockback-"
_ABANDONED_SECONDS = 3600


class TakenError(Exception):
    """A new file's place is taken."""


@contextmanager
def drafting(path: Path, replace: bool = False) -> Iterator[Path]:
    """A scratch file that becomes `path` if all goes well. Raises TakenError unless `replace`."""
    if not replace and path.exists():
        raise TakenError
    if path.exists() and not path.is_file():  # a pipe or a device, which must stay one
        with path.open("wb") as outlet, scratch(Path(tempfile.gettempdir())) as draft:
            yield draft
            with draft.open("rb") as written:
                shutil.copyfileobj(written, outlet)
        return
    path = Path(os.path.realpath(path))  # a link goes on pointing at the file
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with scratch(path.parent) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written)
        move(draft, path, replace)


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty file, in a hidden folder of its own that also takes SQLite's journal."""
    sweep(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=_PREFIX) as hidden:
        (file := Path(hidden, "draft")).touch()
        yield file


def move(source: Path, path: Path, replace: bool = False) -> None:
    if replace:
        source.replace(path)
    else:
        try:
            path.hardlink_to(source)  # unlike a rename, this never replaces what is there
            source.unlink()
        except (OSError, NotImplementedError):  # it is taken, or there are no links here
            if path.exists():
                raise TakenError from None
            source.rename(path)
    with suppress(OSError):  # Windows and some network shares cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep(folder: Path, prefix: str = _PREFIX) -> None:
    """Remove the drafts of programs that were killed. A live one was written to a moment ago."""
    for draft in folder.glob(f"{prefix}*"):
        # The folder's own clock says what time it is, since it may be another machine's.
        with suppress(OSError), tempfile.TemporaryFile(dir=folder) as now:
            touched = max(each.stat().st_mtime for each in (draft, *draft.iterdir()))
            if os.fstat(now.fileno()).st_mtime - touched > _ABANDONED_SECONDS:
                shutil.rmtree(draft)
