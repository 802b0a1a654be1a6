"""Files: saved games, the library of kept games, progress, settings and tournament folders."""
