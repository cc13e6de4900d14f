"""The memory that exporting and restoring a fight of 490 MB takes. Linux only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import copyfileobj
from urllib.request import Request, urlopen

from benchmarks.measuring import peak_mb, report, run_quietly
from scripts.live import Server

_COMMAND = [sys.executable, "-m", "knockback"]
# In a process of its own, since a child's peak starts at its parent's.
_FILL = """
import os
from knockback._store.fights_folder import open_fight
from knockback._store.store import Store
for _ in range(10):
    with open_fight(Store.usual(), "large", write=True) as file:
        file.keep_picture(os.urandom(49 * 2**20))
"""


def _peak_of(*arguments: str) -> float:
    process = subprocess.Popen([*_COMMAND, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNOCKBACK_HOME"], file = home, Path(home, "export")
        run_quietly([*_COMMAND, "fight", "new", "large", "--example", "diner"])
        run_quietly([sys.executable, "-c", _FILL])
        report("Export 490 MB, peak memory", _peak_of("fight", "export", "large", str(file)), "MB")
        report("Restore 490 MB, peak memory", _peak_of("fight", "restore", str(file), "a"), "MB")
        with Server(Path(home)) as server, file.open("w+b") as copy:
            with urlopen(f"{server.url}/api/v1/fights/large/export") as download:
                copyfileobj(download, copy)
            copy.seek(0)
            urlopen(Request(f"{server.url}/api/v1/restore?name=b", copy)).close()
            report("Both over HTTP, the server's peak memory", peak_mb(server.process.pid), "MB")


if __name__ == "__main__":
    main()
