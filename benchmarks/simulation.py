"""Duels, a whole fight on two cores, and memory."""

import json
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import KNOCKBACK, report, run_quietly, seconds

_BRICK = {"strength": 12, "toughness": 12, "parry": 8, "attacks": [{"bonus": 8}]}
_AS_WRITTEN = "examples/house-rules/mm3-as-written.toml"


def usage(*arguments: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of a command on one core, start-up included."""
    command = [KNOCKBACK, *arguments, "--seed=1", "--cores=1", f"--house-rules={_AS_WRITTEN}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, used = os.wait4(child.pid, 0)
    assert status == 0
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def duels(brick: str) -> None:
    for fights, trade in ((2000, 0), (20_000, 0), (20_000, 2), (20_000, 6)):
        spent = statistics.median(
            usage("duel", brick, brick, f"--fights={fights}", f"--trade={trade}")[0]
            for _ in range(3)
        )
        report(f"{fights:,} duels at Trade {trade}, a CPU second", fights / spent, "/s")
    small, large = (usage("duel", brick, brick, f"--fights={n}")[1] for n in (20_000, 100_000))
    report("Peak memory of 20,000 duels", small, "MB")
    report("  of five times as many", large, "MB", at_most=round(small * 1.1))


def diner() -> None:
    run_quietly([KNOCKBACK, "fight", "new", "diner", "--example", "diner"])
    simulate = [KNOCKBACK, "simulate", "diner", "--seed=1", "--cores=2", "--fights=2000"]
    one = seconds(partial(run_quietly, [*simulate, f"--house-rules={_AS_WRITTEN}"]))
    report("2,000 diner fights with knockback, on two cores", one, "s", at_most=20)
    report("  and 2,000 without it as well", seconds(partial(run_quietly, simulate)), "s")
    small, large = (usage("simulate", "diner", f"--fights={n}")[1] for n in (2000, 6000))
    report("Peak memory of 2,000 diner fights", small, "MB")
    report("  of three times as many", large, "MB", at_most=round(small * 1.1))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNOCKBACK_HOME"] = home
        brick = Path(home, "brick.json")
        sheet = {"game": "mm3", "name": "Brick", **_BRICK}
        brick.write_text(json.dumps(sheet))
        duels(str(brick))
        diner()


if __name__ == "__main__":
    main()
