"""What a table tells of its bots, beside what they print."""

from dataclasses import dataclass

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
