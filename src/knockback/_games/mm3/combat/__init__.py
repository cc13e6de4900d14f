"""The base game, which the house rule leans on. Nothing here knows of knockback."""
