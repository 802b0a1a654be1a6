"""The app's side of a bot's process: starting it, timing it and ending it."""
