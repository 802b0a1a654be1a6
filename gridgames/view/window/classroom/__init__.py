"""The Class tab: from a download to the standings and the reports."""
