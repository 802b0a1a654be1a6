"""The textbook search that a class can step through. The computer players do not use it."""
