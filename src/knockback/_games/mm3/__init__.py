"""Mutants & Masterminds, third edition, with the knockback house rule."""
