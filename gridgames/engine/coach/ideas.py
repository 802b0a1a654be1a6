"""The ideas that the coach can name, and how one shows on a particular board."""

from dataclasses import dataclass
from enum import StrEnum

from gridgames.engine.coach.tactics import Threat
from gridgames.model import Cell, Move


class Idea(StrEnum):
    """Something to learn. Its value is its short name, which JSON and stored progress use."""

    WIN = "win in one"
    BLOCK = "block"
    UNDERNEATH = "playing underneath"
    CENTRE = "centre"
    OPEN_THREE = "open three"
    TWO_THREATS = "two threats"
    STACKED_THREATS = "stacked threats"
    SEVEN_TRAP = "seven trap"
    FORCING_CHAIN = "forcing chain"
    LOWEST_THREAT = "lowest threat"
    NO_SAFE_MOVE = "no safe move"
    ODD_AND_EVEN = "odd and even rows"

    STOPPING_TWO_THREATS = "stopping two threats"
    CENTRE_AND_CORNERS = "centre and corners"

    WHAT_A_POP_MOVES = "what a pop moves"
    POP_TO_WIN = "pop to win"
    POP_TO_DEFEND = "pop to defend"
    LOSING_POP = "losing pop"
    BOTH_LINES = "both get a line"
    POPPED_BLOCK = "popped block"


@dataclass(frozen=True)
class Point:
    """An idea as it shows on one board.

    Its `threats` stand once the moves in `lead_up` are played, the first of them by their owner.
    """

    idea: Idea
    threats: tuple[Threat, ...] = ()
    lead_up: tuple[Move, ...] = ()
    finish: Idea | None = None
    """What the threats form, if they win on the next turn. The lead-up may have another idea."""
    forcing: bool = False
    """Whether each of the winner's moves before the finish threatens to win at once."""
    allowed_by: Move | None = None
    """The move that lets it happen, where it is a danger."""
    is_own_goal: bool = False
    """Whether that move itself completes the opponent's line, as only a pop can."""
    open_lines: int = 0
    """How many lines can still be made through the cell, where that is the idea."""

    @property
    def cells(self) -> frozenset[Cell]:
        """The cells of the lines that it is about."""
        return frozenset(cell for threat in self.threats for cell in threat.cells)
