"""Writing a bot and trying it: a file to start from, the guide, and its seat at the table."""
