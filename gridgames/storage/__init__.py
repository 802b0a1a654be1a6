"""Files: saved games, the autosave, remembered settings and the instructor's configuration."""
