"""Write the site that needs no server: `scripts/site DIR`.

What lies in a folder that is named by its digest never changes, so no cache can mix two releases.
"""

import base64
import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import click
import msgspec

from knockback._api.catalogue import catalogue
from knockback._fight.examples import art_of, sceneries
from scripts.site_parts import python
from scripts.site_parts.python import HERE, ROOT

_PAGE = ROOT / "src" / "knockback" / "_page"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <meta name="theme-color" content="#d12f28">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon.png">
    <link rel="stylesheet" href="static/css/site/site.css">
    {scripts}
    <script type="module\""""
_BODY = """<body data-page="{page}">
    <div id="starting" aria-live="polite">
      <span>Fetching the rules…</span><progress></progress><button type="button">Reload</button>
    </div>
    <script src="static/js/site/check.js"></script>"""


def build(site: Path) -> None:
    """Into an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        python.gather(work := Path(folder))
        shutil.move(work / "wheels", site)
        runtime = _move_to_digest(work / "runtime", site, "python")
        _write_page(draft := work / "release")
        shutil.move(work / "knockback.packed", draft)
        _write_parts(draft, runtime, json.loads((work / "lock.json").read_bytes()))
        (site / "NOTICES.txt").write_text(python.notices(site / "wheels"), encoding="utf-8")
        for name in ("icon.png", "manifest.json"):
            shutil.copyfile(HERE / name, site / name)
        publish(draft, site)


def _write_page(draft: Path) -> None:
    shutil.copytree(_PAGE, static := draft / "static")
    (static / "js/server/transport.js").write_text('export * from "../site/transport.js";\n')
    (static / "examples").mkdir()
    for key, example in sceneries().items():
        (static / "examples" / f"{key}.svg").write_bytes(art_of(key, example))
    (draft / "catalogue.json").write_bytes(msgspec.json.encode(catalogue()))
    for page in static.glob("*.html"):
        modules = [
            name for name in ("start", page.stem) if (static / f"js/site/{name}.js").exists()
        ]
        tags = (
            f'<script type="module" src="static/js/site/{name}.js"></script>' for name in modules
        )
        head = _HEAD.format(policy=_POLICY, scripts="\n    ".join(tags))
        text = page.read_text(encoding="utf-8").replace('<script type="module"', head, 1)
        page.write_text(text.replace("<body>", _BODY.format(page=page.stem)), encoding="utf-8")


def _write_parts(draft: Path, runtime: Path, lock: object) -> None:
    """What js/site/worker/python.js reads."""
    site = runtime.parent
    first = _wheels(site, python.AT_THE_START)
    fetched = [
        runtime / "pyodide.asm.wasm",
        runtime / "python_stdlib.packed",
        draft / "knockback.packed",
    ]
    parts = {
        "runtime": f"../{runtime.name}/",
        "lock": lock,
        "program": "knockback.packed",
        "wheels": [f"../wheels/{wheel.name}" for wheel in first],
        "later": {
            module: [f"../wheels/{wheel.name}" for wheel in _wheels(site, names)]
            for module, names in (python.KEPT | python.WHEN_WANTED).items()
        },
        "bytes": sum(file.stat().st_size for file in fetched + first),
    }
    (draft / "python.json").write_text(json.dumps(parts))


def publish(draft: Path, site: Path) -> None:
    """Move a release's folder into the site, and point the pages and the service worker at it."""
    release = _move_to_digest(draft, site, "release")
    later = _wheels(site, (name for names in python.WHEN_WANTED.values() for name in names))
    files = [file for file in _files(site) if file not in later and file.parent != site]
    pages = {
        page.name: page.read_text(encoding="utf-8").replace('"static/', f'"{release.name}/static/')
        for page in sorted((release / "static").glob("*.html"))
    }
    listing = {
        "files": _integrities((file for file in files if file.suffix != ".html"), site),
        "later": _integrities(later, site),
        "pages": pages,
    }
    (release / "release.json").write_text(json.dumps(listing))
    worker = (release / "static/js/site/service-worker.js").read_text(encoding="utf-8")
    for name, text in (
        pages | {"service-worker.js": f'self.release = "{release.name}";\n{worker}'}
    ).items():
        (site / name).write_text(text, encoding="utf-8")


def _wheels(site: Path, projects: Iterable[str]) -> list[Path]:
    return [next((site / "wheels").glob(f"{project}-*")) for project in projects]


def _files(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.rglob("*")))


def _integrities(files: Iterable[Path], base: Path) -> dict[str, str]:
    return {
        file.relative_to(base).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        for file in files
    }


def _move_to_digest(folder: Path, site: Path, kind: str) -> Path:
    digest = hashlib.sha256(json.dumps(_integrities(_files(folder), folder)).encode()).hexdigest()
    return Path(shutil.move(folder, site / f"{kind}-{digest[:12]}"))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write the site into FOLDER: a new or empty one, or one that holds an earlier build."""
    present = [*folder.iterdir()] if folder.exists() else []
    if present and not any(folder.glob("release-*/release.json")):
        raise click.ClickException(f"{folder} holds other things. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as draft:
        build(Path(draft))
        for stale in ("release-*/release.json", "python-*/pyodide.js", "wheels/msgspec-*"):
            for found in [*folder.glob(stale)]:
                shutil.rmtree(found.parent)
        folder.mkdir(parents=True, exist_ok=True)
        for each in Path(draft).iterdir():
            shutil.move(each, folder / each.name)
    click.echo(f"Wrote the site to {folder}. Serve it with any file server, and open quick.html.")


if __name__ == "__main__":
    main(prog_name="scripts/site")
