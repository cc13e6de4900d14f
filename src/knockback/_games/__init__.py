"""A folder for each game, the protocol that they meet, and the table that lists them."""
