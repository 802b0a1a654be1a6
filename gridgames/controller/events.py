"""The events that the controller publishes, beside those of the model and the table."""

from gridgames.model.events import Event


class ActivityChanged(Event):
    """An activity has begun or ended, or has something new to show."""


class AdviceChanged(Event):
    """The coach has something new to show, or has taken something away."""


class Declined(Event):
    """The players do not want another game."""


class LibraryChanged(Event):
    """A kept game has been deleted."""


class Forgotten(LibraryChanged):
    """Every game, every name and all progress have been removed."""
