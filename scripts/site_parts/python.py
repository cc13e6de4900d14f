"""The site's Python: Pyodide, the wheels and Knockback's bytecode, with their licences."""

import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

HERE = Path(__file__).parent
ROOT = HERE.parent.parent

PYODIDE = "314.0.8"
_PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
AT_THE_START = ("msgspec",)
KEPT = {name: (name,) for name in ("defusedxml", "puremagic", "tabulate", "wcwidth")}
"""The wheels that each module needs. These are small, and are kept after the first visit."""
WHEN_WANTED = {
    "chardet": ("chardet",),
    "pygal": ("pygal", "importlib_metadata", "lazy_importer", "zipp"),
    "python_calamine": ("python_calamine",),
}
_NOT_FOR_A_BROWSER = ("__pycache__", "_cli", "_server", "_page", "_library", "_cores.py")


def gather(work: Path) -> None:
    """Fill `work` with `runtime/`, `wheels/`, `knockback.packed` and `lock.json`."""
    package = fetch_pyodide(work)
    info = json.loads((package / "pyodide-lock.json").read_bytes())["info"]
    (work / "lock.json").write_text(json.dumps({"info": info, "packages": {}}))
    _wheels(work / "wheels", info)
    unwanted = shutil.ignore_patterns(*_NOT_FOR_A_BROWSER)
    shutil.copytree(ROOT / "src" / "knockback", work / "knockback", ignore=unwanted)
    _run("node", HERE / "in_pyodide.mjs", package, work, HERE / "bytecode.py")
    (runtime := work / "runtime").mkdir()
    _pack(work / "python_stdlib.zip", runtime)
    _pack(work / "knockback.zip", work)
    # Not every file server knows that .mjs is JavaScript.
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(package / name, runtime / name.replace(".mjs", ".js"))


def _pack(archive: Path, folder: Path) -> None:
    """Gzipped whole, it is a fifth smaller than file by file. A server might unpack a ".gz"."""
    (folder / f"{archive.stem}.packed").write_bytes(gzip.compress(archive.read_bytes(), mtime=0))


def fetch_pyodide(work: Path) -> Path:
    _run("npm", "pack", "--silent", f"--pack-destination={work}", f"pyodide@{PYODIDE}")
    packed = work / f"pyodide-{PYODIDE}.tgz"
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != _PYODIDE_SHA512:
        raise SystemExit(f"The Pyodide that npm fetched is not the pinned {PYODIDE}.")
    (package := work / "package").mkdir()
    with tarfile.open(packed) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (package / Path(member.name).name).write_bytes(file.read())
    return package


def _wheels(folder: Path, info: dict[str, Any]) -> None:
    later = [name for names in (KEPT | WHEN_WANTED).values() for name in names]
    _run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", f"--constraint={ROOT / 'constraints.txt'}"),
        f"--python-version={info['python']}",
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--dest={folder}",
        *AT_THE_START,
        *later,
    )


def _run(program: str, *arguments: object) -> None:
    if not (found := shutil.which(program)):
        raise SystemExit(f"Building the site needs Node.js, and {program} is not on the PATH.")
    done = subprocess.run([found, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}\nThe site was not built: {program} failed.")


def notices(wheels: Path) -> str:
    """Every licence, in one text."""
    texts = {"Knockback": (ROOT / "LICENSE").read_bytes()}
    texts |= {path.name: path.read_bytes() for path in sorted((HERE / "notices").iterdir())}
    for wheel in sorted(wheels.iterdir()):
        with ZipFile(wheel) as archive:
            names = re.findall(r".*dist-info/.*(?:LICEN|COPYING).*", "\n".join(archive.namelist()))
            if not names:
                raise SystemExit(f"{wheel.name} holds no licence, so it cannot be passed on.")
            texts |= {f"wheels/{wheel.name}: {name}": archive.read(name) for name in names}
    return "\n".join(f"======== {name}\n\n{text.decode()}" for name, text in texts.items())
