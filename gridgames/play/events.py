"""The events that a table publishes, beside the model's own."""

from dataclasses import dataclass

from gridgames.model.events import Changed, Event
from gridgames.model.faults import Fault
from gridgames.play.edits import Edits


@dataclass(frozen=True)
class Started(Changed):
    """Another game is on the board: a new one, a rematch, or one that was opened or pasted."""


class StatusChanged(Event):
    """The position is the same, but a seat, the result or whether a program may move is not."""


class Working(Event):
    """A job is out, so `Controller.poll` needs calling until it is no longer busy."""


@dataclass(frozen=True)
class Told(Event):
    """There is news for the user."""

    message: str


@dataclass(frozen=True)
class Printed(Event):
    """A player's bot printed some lines."""

    player: int
    text: str


@dataclass(frozen=True)
class Thought(Event):
    """A player's bot has chosen a move, in so many seconds of processor time."""

    player: int
    seconds: float


@dataclass(frozen=True)
class Faulted(Event):
    """A player's bot has made a fault."""

    player: int
    fault: Fault


@dataclass(frozen=True)
class Loading(Event):
    """A bot at the board is being loaded. `edits` tells when its files are saved again."""

    edits: Edits


class Reloaded(Event):
    """The bots have been dismissed, so their files will be read afresh."""


BotNews = Printed | Faulted | Loading | Reloaded
"""What a bot's author wants to know."""
