"""One whole hit: the base game and the house rule, put in order."""
