"""Grid Games."""
