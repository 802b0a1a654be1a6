"""What a table tells of its bots, beside what they print."""

from dataclasses import dataclass

from gridgames.controller.events import Printed
from gridgames.controller.table.edits import Edits
from gridgames.model.events import Event


@dataclass(frozen=True)
class Thought(Event):
    """A player's bot has chosen a move, in so many seconds of processor time."""

    player: int
    seconds: float


@dataclass(frozen=True)
class Faulted(Event):
    """A player's bot has made a fault. The `traceback` goes through its own files, or is empty."""

    player: int
    reason: str
    traceback: str


@dataclass(frozen=True)
class Loading(Event):
    """A bot at the board is being loaded. `edits` tells when its files are saved again."""

    edits: Edits


class Reloaded(Event):
    """The bots have been dismissed, so their files will be read afresh."""


BotNews = Printed | Faulted | Loading | Reloaded
"""What a bot's author wants to know."""
