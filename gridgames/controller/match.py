"""A series of games between the same players, with its score."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Final, Self

from gridgames.controller.setup import Seat, Setup
from gridgames.model import Game

DRAW: Final = 0
"""The key of drawn games in a score, whose other keys are players."""


@dataclass
class Match:
    """The set-up, the current game and the results of the earlier ones.

    `forfeit` is the reason why the player to move after the game's last move gave it up.
    `bookmark` is where the game stands while earlier moves are only being looked at.
    """

    setup: Setup
    game: Game
    earlier: Counter[int] = field(default_factory=Counter)
    forfeit: str = ""
    bookmark: int | None = None

    @classmethod
    def fresh(cls, setup: Setup, chance: Random) -> Self:
        """Return a match with no moves and no score."""
        return cls(setup, Game(setup.rules, first=setup.starter(chance)))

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
    def standing(self) -> int:
        """How many moves count: undo lowers it, but looking back does not."""
        return self.game.cursor if self.bookmark is None else self.bookmark

    def look_at(self, cursor: int) -> None:
        """Show the position after so many moves, without taking any back."""
        self.bookmark = self.standing if cursor < self.standing else None
        self.game.go_to(cursor)

    def _result(self, cursor: int) -> int | None:
        """Return the winner or DRAW after so many moves. A forfeit has a winner only among two."""
        position = self.game.positions[cursor]
        if self.forfeit and cursor == len(self.game.moves) and position.rules.players == 2:
            return position.rules.after(position.to_move)
        return (position.winner or DRAW) if position.over else None

    @property
    def winner(self) -> int | None:
        """Who has won in the position on the board."""
        return self._result(self.game.cursor) or None

    @property
    def score(self) -> Counter[int]:
        """Wins and draws so far. It is worked out afresh, so undo and redo cannot miscount."""
        result = self._result(self.standing)
        return self.earlier if result is None else self.earlier + Counter([result])

    @property
    def finished(self) -> bool:
        """Whether the game has ended, whichever of its positions is being looked at."""
        given_up = self.forfeit and self.standing == len(self.game.moves)
        return bool(given_up) or self.game.positions[self.standing].over

    @property
    def in_progress(self) -> bool:
        """Whether the game has moves, and has not ended."""
        return bool(self.game.moves) and not self.finished

    @property
    def has_begun(self) -> bool:
        """Whether there is a move or a score to lose."""
        return bool(self.game.moves or self.earlier.total())

    def next_game(self, first: int) -> "Match":
        """Return the match with an empty board and the score so far."""
        return Match(self.setup, Game(self.setup.rules, first=first), self.score)
