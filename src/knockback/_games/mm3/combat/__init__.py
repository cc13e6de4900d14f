"""The base game, which the house rule leans on. It imports nothing of the house rule."""
