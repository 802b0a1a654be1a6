"""The board with its prompt, its box and its message, for any screen that shows an activity."""

BEST_FEW = 5
"""How many moves the analysis lists, and numbers on a crowded board."""
