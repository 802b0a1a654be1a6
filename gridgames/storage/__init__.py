"""Files: saved games, the library of kept games, settings and the instructor's file."""
