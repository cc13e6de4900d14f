"""Duels, a whole fight on two cores, a foe out of reach, and memory."""

import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

import knockback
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


def among_walls(room: list[tuple[int, int]]) -> float:
    """The CPU seconds of a fight of four among 500 walls, where one stands in this room."""
    chance, fight = random.Random(1), knockback.Fight("mm3")
    posts = [(chance.randrange(-300, 300, 5), chance.randrange(-300, 300, 5)) for _ in range(500)]
    walls = [{"from": (x, y), "to": (x + 10, y)} for x, y in posts]
    walls += [{"from": start, "to": end} for start, end in pairwise(room)]
    fight.do({"do": "add_walls", "walls": walls})
    for side, x in (("a", -2.5), ("a", 2.5), ("b", 12.5), ("b", 32.5)):
        sheet = {"name": f"Brick at {x}", "side": side, "at": (x, 2.5), **_BRICK}
        fight.do({"do": "add", "characters": [sheet]})
    start = time.process_time()
    knockback.simulate(fight, fights=30, seed=1)
    return time.process_time() - start


def shut_room() -> None:
    room = [(25, -5), (25, 10), (40, 10), (40, -5), (25, -5)]
    ratio = among_walls(room) / among_walls(room[:-1])
    report("A foe in a shut room, over one in an open room", ratio, "x", at_most=2)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNOCKBACK_HOME"] = home
        brick = Path(home, "brick.json")
        sheet = {"game": "mm3", "name": "Brick", **_BRICK}
        brick.write_text(json.dumps(sheet))
        duels(str(brick))
        diner()
        shut_room()


if __name__ == "__main__":
    main()
