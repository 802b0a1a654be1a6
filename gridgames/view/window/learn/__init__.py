"""The Learn tab: lessons, puzzles and one's own mistakes."""
