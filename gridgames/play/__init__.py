"""One match with its players: the only turn loop."""
