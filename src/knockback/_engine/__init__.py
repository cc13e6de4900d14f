"""Dice, and the two ways to run a rule: once with real dice, or over every outcome."""
