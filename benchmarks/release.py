"""The first release's source, to run beside today's."""

import compileall
import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FIRST_RELEASE = "f7d3f47"


@contextmanager
def first_release() -> Iterator[dict[str, str]]:
    """An environment in which `import knockback` finds that release."""
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "src"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        compileall.compile_dir(folder, quiet=1)
        yield os.environ | {"PYTHONPATH": str(Path(folder, "src"))}
