"""Running a game's rules inside a fight, and applying the events that they emit."""
