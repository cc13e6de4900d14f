"""What each kind of action does: a pure function from one fight to the next."""
