"""The screen on which a class steps through the game tree."""
