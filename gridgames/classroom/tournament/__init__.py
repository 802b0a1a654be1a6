"""A tournament: its plan, its pairings, the runner, the journal and the standings."""
