"""The My games tab."""
