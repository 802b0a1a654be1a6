"""Writing a bot: the file to start from, and the guide."""
