"""Fights and simulations, for Python programs."""
