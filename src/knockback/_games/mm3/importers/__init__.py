"""Mutants & Masterminds characters, from stat blocks, Hero Lab and Foundry.

Each reader copies a sheet's numbers into a `Draft`, and leaves its powers, attacks and weight to
`powers`, `attacks` and `body`, which judge them the same way whatever the source.
"""
