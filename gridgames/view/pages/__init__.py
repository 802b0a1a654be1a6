"""A tournament's results as web pages, each whole in one file."""
