"""Show that the lowest versions that pyproject.toml allows really work: `python -m scripts.lowest`.

They go into a scratch environment, which then runs the tests of the commands, and a server.
"""

import json
import os
import re
import subprocess
import tempfile
import tomllib
import venv
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).parent.parent
_TEST_TOOLS = ("pytest", "hypothesis", "jsonschema-rs")
_TESTS = ("tests/cli", "tests/importers", "tests/render", "tests/test_contract.py")


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounds = {each: re.match(r"([\w-]+)>=([\d.]+)", each) for each in project["dependencies"]}
    if unbounded := [each for each, bound in bounds.items() if not bound]:
        raise SystemExit(f"Give a lower bound, as NAME>=VERSION, for: {', '.join(unbounded)}")
    return [f"{bound[1]}=={bound[2]}" for bound in bounds.values() if bound]


def _install(folder: Path) -> Path:
    """Whatever is no direct dependency stays as constraints.txt has it."""
    usual = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {
        pin.partition("==")[0].lower().replace("_", "-"): pin for pin in usual + lowest_versions()
    }
    (constraints := folder / "constraints.txt").write_text("\n".join(pins.values()))
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", str(constraints), str(ROOT), *_TEST_TOOLS], check=True)
    return python


def _try_the_server(python: Path) -> None:
    command = [str(python), "-m", "knockback", "serve", "--no-browser", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site = re.findall(r"http://[\d.]+:\d+", server.stdout.readline())[0]

            def ask(path: str, body: bytes | None = None) -> bytes:
                with urlopen(site + path, body, timeout=60) as response:
                    return bytes(response.read())

            assert b"<script" in ask("/")
            assert json.loads(ask("/api/v1/openapi.json"))["paths"]
            ask("/api/v1/fights", b'{"name": "a", "example": "diner"}')
            assert json.loads(ask("/api/v1/restore?name=b", ask("/api/v1/fights/a/export")))
            with urlopen(f"{site}/api/v1/fights/b/events", timeout=60) as events:
                assert events.readline().strip() == b"event: view"
        finally:
            server.terminate()


def main() -> None:
    print("The lowest versions:", *lowest_versions(), flush=True)
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KNOCKBACK_HOME"] = str(Path(folder, "home"))
        python = _install(Path(folder))
        pytest = [str(python), "-m", "pytest", "--quiet", "--tb=short", "-m", "not slow"]
        subprocess.run([*pytest, *_TESTS], cwd=ROOT, check=True)
        _try_the_server(python)


if __name__ == "__main__":
    main()
