"""A class's bots: their entries, the tournament between them, and its results."""
