"""A cold ruling beside a cold dice roller, and the rate and memory of a stream of requests."""

import compileall
import json
import random
import subprocess
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path
from typing import Any

import knockback
from benchmarks.measuring import (
    KNOCKBACK,
    median_ms,
    paired_ratio,
    peak_mb,
    report,
    run_quietly,
    seconds,
)

HIT = [KNOCKBACK, "hit", "mm3", "--strength", "7", "--damage", "3", "--trade", "4"]
D20 = [sys.executable, "-c", "import d20; print(d20.roll('1d20+5'))"]
REQUESTS = 50_000


def request(chance: random.Random) -> dict[str, Any]:
    """Either game, with seeded dice and, half of the time, a wall."""
    walls = [{"at_ft": chance.randint(5, 40), "toughness": 8}] * chance.randint(0, 1)
    common = {"obstacles": walls, "seed": chance.getrandbits(32)}
    if chance.random() < 0.3:
        return common | {
            "game": "victorious",
            "attack": {"bonus": 6, "damage": "2d6+3"},
            "target": {"level": 3, "hp": 20, "ac": 12, "acrobat": chance.random() < 0.5},
        }
    return common | {
        "game": "mm3",
        "attacker": {"strength": chance.randint(7, 14)},
        "attack": {"bonus": 10, "damage": 3},
        "target": {"toughness": 10, "parry": 8, "acrobatics": chance.choice([None, 4])},
        "choices": {"trade": chance.randint(0, 4)},
    }


def stream_peak_mb(lines: bytes, repeats: int) -> float:
    with subprocess.Popen(
        [KNOCKBACK, "resolve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        source, answers = child.stdin, child.stdout
        assert source and answers

        def feed() -> None:
            source.writelines([lines] * repeats)
            source.flush()

        threading.Thread(target=feed).start()
        for _ in range(lines.count(b"\n") * repeats):
            answers.readline()
        return peak_mb(child.pid)


def main() -> None:
    compileall.compile_dir(Path(knockback.__file__).parent, quiet=1)  # as an install does
    hit, d20 = partial(run_quietly, HIT), partial(run_quietly, D20)
    report("Cold `knockback hit`", median_ms(hit), "ms")
    report("  over a cold d20 roll", paired_ratio(hit, d20), "x", at_most=1)
    chance = random.Random(1)
    lines = "".join(json.dumps(request(chance)) + "\n" for _ in range(REQUESTS)).encode()
    with tempfile.NamedTemporaryFile() as file:
        file.write(lines)
        file.flush()
        spent = sorted(
            seconds(lambda: run_quietly([KNOCKBACK, "resolve", file.name])) for _ in range(3)
        )
    report("`knockback resolve`, start-up included", REQUESTS / spent[1], "/s")
    small, large = (stream_peak_mb(lines, repeats) for repeats in (1, 5))
    report(f"  peak memory, {REQUESTS:,} requests", small, "MB")
    report("  for five times as many", large, "MB", at_most=round(small * 1.1))


if __name__ == "__main__":
    main()
