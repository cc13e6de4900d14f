"""One action is one commit: undo, corrections, and the action that waits for dice."""
