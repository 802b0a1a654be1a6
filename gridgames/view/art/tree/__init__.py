"""The game tree as a picture, which is the same in the window and in a saved file."""
