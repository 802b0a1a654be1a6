"""The game tree in words, as text and as a picture. The window draws the same picture."""
