"""What the controller tells the front ends, beside the model's own events."""

from dataclasses import dataclass

from gridgames.model.events import Changed, Event


@dataclass(frozen=True)
class Started(Changed):
    """Another game is on the board: a new one, a rematch, or one that was opened or pasted."""


class StatusChanged(Event):
    """The position is the same, but a seat, the result or whether a program may move is not."""


class ActivityChanged(Event):
    """An activity has begun or ended, or has something new to show."""


class AdviceChanged(Event):
    """The coach has something new to show, or has taken something away."""


class Working(Event):
    """A job is out, so `Controller.poll` needs calling until it is no longer busy."""


class Declined(Event):
    """The players do not want another game."""


class LibraryChanged(Event):
    """A kept game has been deleted."""


class Forgotten(LibraryChanged):
    """Every game, every name and all progress have been removed."""


@dataclass(frozen=True)
class Told(Event):
    """There is news for the user."""

    message: str


@dataclass(frozen=True)
class Printed(Event):
    """A player's bot printed some lines."""

    player: int
    text: str
