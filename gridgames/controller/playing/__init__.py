"""Playing a match: setting it up, loading it, moving, watching, saving and copying it."""
