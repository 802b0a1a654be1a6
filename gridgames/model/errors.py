"""The mistakes that a user can make. Each message is fit to show as it is."""

from collections.abc import Sequence


class InputError(ValueError):
    """Something that a user typed, chose or opened cannot be used."""


class RulesError(InputError):
    """One setting of a game is out of range."""

    def __init__(self, field: str, message: str) -> None:
        """Keep the setting's name, so that a form can show the message beside it."""
        super().__init__(message)
        self.field = field


class IllegalMoveError(InputError):
    """The move is understood, but the position does not allow it."""


class ColumnFullError(IllegalMoveError):
    """The column has no room for another disc."""


def listed(choices: Sequence[object], last: str = "or") -> str:
    """Join choices as a sentence would.

    >>> listed(["B", "D", "E"])
    'B, D or E'
    """
    *others, final = map(str, choices)
    return f"{', '.join(others)} {last} {final}" if others else final
