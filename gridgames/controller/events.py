"""What the controller tells the front ends, beside the model's own events."""

from dataclasses import dataclass

from gridgames.controller.match import Match
from gridgames.model import InputError
from gridgames.model.events import Changed, Event


@dataclass(frozen=True)
class Started(Changed):
    """Another game is on the board: a new one, a rematch, or one that was opened or pasted."""


class StatusChanged(Event):
    """The position is the same, but a seat or the result is not."""


class AdviceChanged(Event):
    """The coach has something new to show, or has taken something away."""


class Working(Event):
    """A job is out, so `Controller.poll` needs calling until it is no longer busy."""


class Declined(Event):
    """The players do not want another game."""


@dataclass(frozen=True)
class SetAside(Event):
    """A match, or a line of moves, has made way for another."""

    match: Match


@dataclass(frozen=True)
class Refused(Event):
    """An entry or a command changed nothing, for this reason."""

    error: InputError


@dataclass(frozen=True)
class Told(Event):
    """There is news for the user."""

    message: str


@dataclass(frozen=True)
class Printed(Event):
    """A bot printed some lines."""

    text: str


@dataclass(frozen=True)
class Requested(Event):
    """A command was given that is the front end's to carry out."""

    word: str
    argument: str
