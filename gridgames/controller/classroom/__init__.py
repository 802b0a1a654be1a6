"""The Class tab: from a download to a tournament's results."""
