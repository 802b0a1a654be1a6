"""The window front end, and the only part of the app that knows Tk."""
