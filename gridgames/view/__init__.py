"""The views: the window, the terminal, and the wording and pictures that they share."""
