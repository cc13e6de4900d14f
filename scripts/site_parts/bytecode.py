"""Runs in Pyodide, since bytecode is particular to its Python. Compiling is most of a start.

It reads `knockback/` and `wheels/`, and writes `knockback.zip` and `python_stdlib.zip`. Of the
standard library, only what a start imports is compiled, because bytecode is the larger.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # no source lies beside it to be compared
_NEVER_USED = (
    *("_pyrepl/", "bdb.", "doctest.", "pdb.", "pickletools.", "pydoc.", "trace.", "unittest/"),
    *("ftplib.", "imaplib.", "mailbox.", "multiprocessing/", "smtplib.", "wsgiref/", "xmlrpc/"),
)


def _add(archive: ZipFile, name: str, content: bytes, compiled: bool, optimize: int = 0) -> None:
    if compiled:
        code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
        name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
    archive.writestr(ZipInfo(name), content)  # undated, so that builds are alike


def _started_from(library: str) -> set[str]:
    for wheel in Path("wheels").iterdir():
        with ZipFile(wheel) as archive:
            archive.extractall("/lib/wheels")
    sys.path += [str(Path("knockback.zip").absolute()), "/lib/wheels"]
    host = import_module("knockback._worker.host").Host("/tmp/fights", True)
    for method, url, body in (
        ("POST", "/card", b'{"game": "%b"}' % _first_game().encode()),
        ("GET", "/fights", b""),
        ("GET", "/catalogue", b""),
    ):
        host.request(0, method, url, body)
    files = (getattr(module, "__file__", None) or "" for module in [*sys.modules.values()])
    return {file.removeprefix(f"{library}/") for file in files}


def _first_game() -> str:
    return str(next(iter(import_module("knockback._games.registry").GAMES)))


def main() -> None:
    with ZipFile("knockback.zip", "w") as program:
        for path in sorted(filter(Path.is_file, Path("knockback").rglob("*"))):
            _add(program, path.as_posix(), path.read_bytes(), path.suffix == ".py")
    library = next(each for each in sys.path if each.endswith(".zip"))
    started = _started_from(library)
    with ZipFile(library) as old, ZipFile("python_stdlib.zip", "w") as new:
        for name in (each for each in old.namelist() if not each.startswith(_NEVER_USED)):
            # Pyodide reads its own docstrings. Nothing reads those of the rest.
            _add(new, name, old.read(name), name in started, 0 if "pyodide" in name else 2)


if __name__ == "__main__":
    main()
