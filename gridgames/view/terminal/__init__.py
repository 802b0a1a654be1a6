"""The terminal front end: the same games through the same controller, a line at a time."""
