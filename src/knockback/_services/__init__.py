"""What the doors do with saved fights and the roster. Nothing else writes to the store."""
