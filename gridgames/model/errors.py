"""The errors for a user's mistakes. Their messages can be shown as they are."""

from typing import Literal

from gridgames.model.text import plain, shortened

LONGEST_MESSAGE = 500

Size = Literal["columns", "rows", "line", "players"]
Field = Size | Literal["game", "first", "first_to", "clock", "symbol", "name", "plays"]
"""The settings of a game. The last three belong to one player."""


class InputError(ValueError):
    """Something that a user typed, chose or opened cannot be used."""

    def __init__(self, message: str) -> None:
        """Keep the message as plain text, since it may quote the user."""
        super().__init__(plain(shortened(message, LONGEST_MESSAGE)))


class RulesError(InputError):
    """One setting of a game is out of range."""

    def __init__(self, field: Field, message: str, player: int | None = None) -> None:
        """Keep which setting it is, and whose, so that a form can show the message beside it."""
        super().__init__(message)
        self.field: Field = field
        self.player = player


class IllegalMoveError(InputError):
    """The move is understood, but the position does not allow it."""


class ColumnFullError(IllegalMoveError):
    """The column has no room for another disc."""
