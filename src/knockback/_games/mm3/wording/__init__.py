"""Events in words: steps, headlines and the ruling card. Nothing here decides anything."""
