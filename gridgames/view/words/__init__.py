"""The text that the window, the terminal and the command line share."""
