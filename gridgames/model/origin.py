"""How a game came about, which decides where its result counts."""

from enum import StrEnum


class Origin(StrEnum):
    """Only a `PLAYED` game counts in the record. All but a `SIDE_LINE` count in their match."""

    PLAYED = "played"
    """It was played here, from the empty board."""
    TAKEN_BACK = "taken back"  # data
    """It replaces moves of such a game, or its resignation or loss on time."""
    SIDE_LINE = "side line"  # data
    """It was tried while looking back through a finished game."""
    ELSEWHERE = "elsewhere"
    """It was pasted or opened, even if it was then played on."""
