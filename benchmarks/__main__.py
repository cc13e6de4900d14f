"""`python -m benchmarks` runs them all; `python -m benchmarks.odds` runs one."""

import subprocess
import sys

_ALL = (
    "rulings",
    "odds",
    "fights",
    "crowds",
    "table",
    "screens",
    "importing",
    "backups",
    "simulation",
    "tactics",
    "site",
    "apart",
)

# Each in a process of its own, since a child's peak memory starts at its parent's.
for name in _ALL:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
