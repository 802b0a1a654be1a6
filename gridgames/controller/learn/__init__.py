"""Learning by doing: a course and puzzles for each game, and a player's own mistakes."""
