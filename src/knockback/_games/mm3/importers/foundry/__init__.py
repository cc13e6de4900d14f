"""Foundry's `mutants-and-masterminds-3e` system, whose JSON keys are French."""
