"""A series of games between the same players, with its score."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from gridgames.controller.setup import Seat, Setup
from gridgames.model import Game

DRAW: Final = 0
"""The key of drawn games in a score, whose other keys are players."""


@dataclass
class Match:
    """The set-up, the current game and the results of the earlier ones.

    `forfeit` is the reason why the player to move after the game's last move gave it up.
    """

    setup: Setup
    game: Game
    earlier: Counter[int] = field(default_factory=Counter)
    forfeit: str = ""

    @property
    def seat_to_move(self) -> Seat:
        """The seat whose turn it is."""
        return self.setup.seat(self.game.position.to_move)

    @property
    def forfeited(self) -> bool:
        """Whether the game stands where it was given up."""
        return bool(self.forfeit) and self.game.at_end

    @property
    def over(self) -> bool:
        """Whether no move can follow the position on the board."""
        return self.game.position.over or self.forfeited

    @property
    def winner(self) -> int | None:
        """Who has won the current game. A forfeit has a winner only between two players."""
        position = self.game.position
        if self.forfeited and position.rules.players == 2:
            return position.rules.after(position.to_move)
        return position.winner

    @property
    def score(self) -> Counter[int]:
        """Wins and draws so far. It is worked out afresh, so undo and redo cannot miscount."""
        if self.winner or self.game.position.over:
            return self.earlier + Counter([self.winner or DRAW])
        return self.earlier

    @property
    def has_begun(self) -> bool:
        """Whether there is a move or a score to lose."""
        return bool(self.game.moves or self.earlier.total())

    def next_game(self, first: int) -> "Match":
        """Return the match with an empty board and the score so far."""
        return Match(self.setup, Game(self.setup.rules, first=first), self.score)
