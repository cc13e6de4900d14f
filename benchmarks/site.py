"""The site beside bare Pyodide and the server, in Chromium. Building it needs Node.js."""

import gzip
import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser, Page

from benchmarks.measuring import report, seconds
from scripts.file_server import FileServer
from scripts.live import SWITCHES, Server, chromium, chromium_path
from scripts.site_parts.build import build
from scripts.site_parts.python import fetch_pyodide

_BARE = {
    "index.html": """<p role="status"></p><script>
        new Worker("bare.js", { type: "module" }).onmessage = ({ data }) =>
            (document.querySelector("p").textContent = data);
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide.js";
        import createPyodideModule from "./pyodide.asm.js";
        const indexURL = new URL(".", location.href).href;
        postMessage((await loadPyodide({ indexURL, createPyodideModule })).runPython("1 + 1"));""",
}
_FIRST_WORDS = """window.ms = new Promise((resolve, reject) => {
    new MutationObserver(() => {
        if (document.querySelector("p[role=status]")?.textContent) resolve(performance.now());
    }).observe(document, { childList: true, subtree: true });
    setTimeout(reject, 120_000, "It did not start.");
})"""
_TIMED = """async ([path, body, megabytes]) => {
    const script = document.querySelector("[src$='js/gm.js']").src;
    const { call } = await import(new URL("server/api.js", script));
    if (megabytes) {
        const head = Uint8Array.from(atob("iVBORw0KGgoAAAANSUhEUg=="), (c) => c.charCodeAt());
        const noise = () => crypto.getRandomValues(new Uint8Array(2 ** 16));
        body = new Blob([head, ...Array.from({ length: 16 * megabytes }, noise)]);
    }
    const start = performance.now();
    await call("POST", path, { body });
    return performance.now() - start;
}"""


def _ms(page: Page, path: str, body: object = None, megabytes: int = 0) -> float:
    return float(page.evaluate(_TIMED, [path, body, megabytes]))


def _side_by_side(
    what: str, rounds: int, at_most: float, sides: dict[str, Callable[[int], float]]
) -> None:
    """The first's time over the second's. Pairing cancels a busy machine's drift."""
    pairs = [[run(number) for run in sides.values()] for number in range(rounds)]
    for index, name in enumerate(sides):
        report(name, statistics.median(pair[index] for pair in pairs), "ms")
    report(what, statistics.median(ours / other for ours, other in pairs), "x", at_most=at_most)


def _first_words_ms(browser: Browser, url: str) -> float:
    """With nothing cached."""
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(_FIRST_WORDS)
        (page := context.new_page()).goto(url, wait_until="commit")
        return float(page.evaluate("window.ms"))


def _starting(browser: Browser, files: FileServer, site: Path, work: Path) -> None:
    _first_words_ms(browser, f"{files.url}quick.html")
    asked = {site / unquote(path).removeprefix(files.PATH) for path in files.asked}
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in asked if file.is_file())
    report("The site's first ruling, gzipped", size / 1e6, "MB", at_most=8)

    bare = fetch_pyodide(work)
    for name in ("pyodide", "pyodide.asm"):
        shutil.copyfile(bare / f"{name}.mjs", bare / f"{name}.js")
    for name, text in _BARE.items():
        (bare / name).write_text(text, encoding="utf-8")
    with FileServer(bare, knows_wasm=True) as others:
        sides: dict[str, Callable[[int], float]] = {
            "The site's first ruling": lambda _: _first_words_ms(browser, f"{files.url}quick.html"),
            "Bare Pyodide's start": lambda _: _first_words_ms(browser, others.url),
        }
        _side_by_side("The first ruling, over bare Pyodide", 7, 1.4, sides)


def _rough_answer_s(page: Page, run: int) -> float:
    """From pressing Run in a new diner."""
    _ms(page, "/fights", {"name": f"rough{run}", "example": "diner"})
    page.evaluate("name => { location.hash = name; }", f"rough{run}")
    page.get_by_role("button", name="How will this go?").click()
    page.get_by_role("button", name="Run", exact=True).click()
    spent = seconds(page.get_by_role("dialog").get_by_text("Each variant played").wait_for)
    page.get_by_role("button", name="Stop", exact=True).click()
    page.get_by_role("button", name="Back to the fight").click()
    return spent


def _playing(browser: Browser, files: FileServer, work: Path) -> None:
    """In a profile on disk, as a GM's is."""
    context = browser.browser_type.launch_persistent_context(
        work / "profile", executable_path=chromium_path(), args=SWITCHES
    )
    with context, Server(work / "home") as server:
        (site := context.new_page()).goto(files.url)
        (served := context.new_page()).goto(server.gm_link)
        for page, name in ((site, "plain"), (site, "pictured"), (served, "plain")):
            _ms(page, "/fights", {"name": name, "example": "diner"})
        _ms(site, "/fights/pictured/pictures?width_ft=110&height_ft=120", megabytes=30)
        site.evaluate("navigator.serviceWorker.ready.then(() => {})")

        def preview(page: Page) -> Callable[[int], float]:
            return lambda number: _ms(
                page,
                "/fights/plain/preview",
                {
                    "do": "attack",
                    "attacker": number % 4 + 1,
                    "targets": [{"who": number // 4 % 4 + 5}],
                },
            )

        def action(name: str) -> Callable[[int], float]:
            return lambda number: _ms(
                site,
                f"/fights/{name}/actions",
                {"action": {"do": "move", "who": 1, "to": [2.5, 2.5 + number % 2 * 5]}},
            )

        previews = {"A preview on the site": preview(site), "On the server": preview(served)}
        _side_by_side("A preview on the site, over the server", 64, 3, previews)
        actions = {"An action, 30 MB picture": action("pictured"), "With none": action("plain")}
        _side_by_side("An action with a 30 MB picture, over none", 40, 2, actions)
        for page, where in ((served, "from the server"), (site, "on the site")):
            page.bring_to_front()
            worst = max(_rough_answer_s(page, run) for run in range(3))
            report(f"A simulation's first answer {where}, worst of 3", worst, "s", at_most=3)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        (site := (work := Path(folder)) / "site").mkdir()
        build(site)
        with FileServer(site, knows_wasm=True) as files:
            _starting(browser, files, site, work)
            _playing(browser, files, work)


if __name__ == "__main__":
    main()
