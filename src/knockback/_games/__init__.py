"""The rules of each game, and the little that the games share."""
