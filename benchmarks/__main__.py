"""`python -m benchmarks` runs them all; `python -m benchmarks.odds` runs one."""

from benchmarks import fights, importing, odds, rulings, screens, table

for benchmark in (rulings, odds, fights, table, screens, importing):
    benchmark.main()
