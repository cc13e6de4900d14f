"""How quickly files are imported. Run as `python -m benchmarks.importing`."""

import base64
import io
import json
import multiprocessing
import random
import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import report
from knockback._importers.recognise import read_any
from knockback._text.encoding import MEGABYTE

MAP_MB = 50
SECONDS_TARGET = 2
PEAK_MB_TARGET = 400
GROWTH_TARGET = 12
REPEATS = 7


def uvtt(walls: int, picture_bytes: int = 0) -> bytes:
    """A Universal VTT map of short walls, with noise for a picture."""
    picture = b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(picture_bytes)
    lines = [[{"x": n % 200 + dx, "y": n / 400} for dx in (0, 0.5)] for n in range(walls)]
    document = {
        "resolution": {"map_size": {"x": 200, "y": 200}},
        "line_of_sight": lines,
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(document).encode()


def foundry_scene(walls: int) -> bytes:
    """A Foundry scene of short walls."""
    pieces = [{"c": [n % 9000, n // 9, n % 9000 + 50, n // 9], "move": 20} for n in range(walls)]
    grid = {"size": 100, "distance": 5, "units": "ft"}
    return json.dumps({"width": 9000, "height": 9000, "grid": grid, "walls": pieces}).encode()


def roster(rows: int) -> bytes:
    """A roster with an attack in each row."""
    body = "".join(f"Goon {n},{n % 12},5,4,180 lb,no,Club,+4,2\n" for n in range(rows))
    return f"Name,Str,Tou,Parry,Weight,Can fly,Attack,Attack bonus,Damage\n{body}".encode()


def stat_blocks(count: int) -> bytes:
    """One paste of many stat blocks."""
    return "".join(
        f"GOON {n} PL4\nSTR 2, STA 2, AGL 1, DEX 1, FGT 3, INT 0, AWE 0, PRE 0\n"
        "Skills: Acrobatics 2 (+3). Offense: Init +1, Unarmed +3 (Damage 2).\n"
        "Defense: Dodge 3, Parry 3, Fort 4, Tou 3/2, Will 1.\n\n"
        for n in range(count)
    ).encode()


def siege_blocks(count: int) -> bytes:
    """One paste of many Victorious stat blocks."""
    return "".join(
        f"Thug {n} x2 (These 2nd level humans' vital stats are HP 9, AC 12. Their primary "
        "attributes are physical. They attack with cudgels for 1d6 damage.)\n"
        for n in range(count)
    ).encode()


def workbook(rows: int) -> bytes:
    """The same roster, as an OpenDocument spreadsheet."""
    cell = '<table:table-cell office:value-type="string" office:string-value="{}"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, line.split(',')))}</table:table-row>"
        for line in roster(rows).decode().splitlines()
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Cast">{body}</table:table>')
    return data.getvalue()


def doorways(doors: int) -> bytes:
    """A Universal VTT map of doors, each drawn with its frame."""
    portals = [
        {"bounds": [{"x": n % 100 * 2 + dx, "y": n // 100 + offset} for dx in (0, 1)]}
        for n in range(doors)
        for offset in (0, 0.1)
    ]
    document = {"resolution": {"map_size": {"x": 200, "y": 200}}, "portals": portals}
    return json.dumps(document).encode()


def seconds_and_peak_mb(path: Path) -> tuple[float, float]:
    """The cost of one import, in a process that has done nothing else."""
    started = time.perf_counter()
    read_any(path.read_bytes())
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (MEGABYTE if sys.platform == "darwin" else 1024)


def growth(make: Callable[[int], bytes], size: int) -> float:
    """How many times longer ten times the input takes, from the best of several turns each."""
    small, large = make(size), make(10 * size)
    # Both are timed for about as long, since a short run is likelier to have a lucky moment.
    turns = [(_seconds(small, runs=10), _seconds(large, runs=1)) for _ in range(REPEATS)]
    return min(turn[1] for turn in turns) / min(turn[0] for turn in turns)


def _seconds(data: bytes, runs: int) -> float:
    started = time.process_time()
    for _ in range(runs):
        read_any(data)
    return (time.process_time() - started) / runs


def main() -> None:
    """Print each figure beside its target."""
    # The child starts before the map is made, since it would inherit this process's peak.
    with (
        multiprocessing.get_context("spawn").Pool(1) as child,
        tempfile.TemporaryDirectory() as folder,
    ):
        path = Path(folder, "large.dd2vtt")
        path.write_bytes(uvtt(5_000, MAP_MB * MEGABYTE * 3 // 4))
        seconds, peak_mb = child.apply(seconds_and_peak_mb, (path,))
    report(f"A {MAP_MB} MB map: time", seconds, "s", at_most=SECONDS_TARGET)
    report(f"A {MAP_MB} MB map: peak memory", peak_mb, "MB", at_most=PEAK_MB_TARGET)
    report("Ten times the Universal VTT walls", growth(uvtt, 4_000), "x", at_most=GROWTH_TARGET)
    report("Ten times the Foundry walls", growth(foundry_scene, 4_000), "x", at_most=GROWTH_TARGET)
    report("Ten times the roster rows", growth(roster, 500), "x", at_most=GROWTH_TARGET)
    report("Ten times the workbook rows", growth(workbook, 500), "x", at_most=GROWTH_TARGET)
    report("Ten times the framed doors", growth(doorways, 1_000), "x", at_most=GROWTH_TARGET)
    report("Ten times the SIEGE blocks", growth(siege_blocks, 150), "x", at_most=GROWTH_TARGET)
    report("Ten times the stat blocks", growth(stat_blocks, 40), "x", at_most=GROWTH_TARGET)


if __name__ == "__main__":
    main()
