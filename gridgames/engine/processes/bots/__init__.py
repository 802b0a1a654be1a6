"""Students' bots: Python files that choose moves, each run in a process of its own."""
