"""A player's part in a fight: what a seat may ask, and what it is told."""
