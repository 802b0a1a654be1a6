"""The code that runs in a bot's own process: loading its file, and asking it for moves."""
