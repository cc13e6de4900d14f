"""The same dice in every run. A seed is drawn by a command, the server, a page or its worker."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

from playwright.sync_api import Error

from knockback._engine.drivers import play

# Requests are named from the same source, so no two pages share a run, and a reload goes on in it.
_SEEDED = """((number) => {
    const isPage = "document" in self;
    const memory = () => (isPage ? sessionStorage : self);
    const unseeded = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) => {
        if (!isPage && array.byteLength !== 6) return unseeded(array); // no seed, but some id
        for (const index of array.keys()) {
            const count = (memory().drawn = Number(memory().drawn ?? number * 2 ** 20) + 1);
            let mixed = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
            mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
            array[index] = mixed ^ (mixed >>> 16);
        }
        return array;
    };
})"""


def seed_python(monkeypatch):
    """In this process, and in any that it starts from now on."""
    monkeypatch.setattr(play, "os", SimpleNamespace(urandom=Random("commands").randbytes))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "seeded"), prepend=os.pathsep)


def seed_page(page, number):
    """Before it is opened. Each page of a test has another `number`."""

    def seed_worker(worker):
        with suppress(Error):  # it has ended already
            worker.evaluate(f"{_SEEDED}({number + 100})")

    page.add_init_script(f"{_SEEDED}({number})")
    page.on("worker", seed_worker)
