"""The version number, in the one place that packaging and the app both read."""

VERSION = "1.1.0"
