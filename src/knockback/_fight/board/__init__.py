"""Figures on the map: where they stand, how far apart, and whom a blast catches."""
