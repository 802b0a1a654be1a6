"""Exploring the game tree: which search is shown, what is open, and the step it stands at."""
