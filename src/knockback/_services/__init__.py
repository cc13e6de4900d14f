"""What a user can do. Both doors call these, and nothing else writes."""
