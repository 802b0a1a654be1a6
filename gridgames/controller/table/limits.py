"""What the programs at a table are allowed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The seconds for a move. The defaults are for a game at the board."""

    computer_seconds: float = 1.0
    bot_seconds: float = 5.0
