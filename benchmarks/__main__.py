"""`python -m benchmarks` runs them all; `python -m benchmarks.odds` runs one."""

from benchmarks import backups, fights, importing, odds, rulings, screens, simulation, table

for benchmark in (rulings, odds, fights, table, screens, importing, backups, simulation):
    benchmark.main()
