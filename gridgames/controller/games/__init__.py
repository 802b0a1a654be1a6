"""My games: keeping every game, listing them, and forgetting them."""
