"""A series of games between the same players, with its score."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Final, Self

from gridgames.model.faults import Fault
from gridgames.model.game import Game
from gridgames.model.moves import Move
from gridgames.model.position import Ending, Outcome, Position
from gridgames.model.rules import Rules
from gridgames.model.setup import Seat, Setup

DRAW: Final = 0
"""The key of drawn games in a score, whose other keys are players."""
MOVES_PER_CELL = 4
"""Sets the move cap. Only a game with pops can last so long."""


def move_cap(rules: Rules) -> int:
    """Return the number of moves after which a game between programs is a draw."""
    return MOVES_PER_CELL * rules.rows * rules.columns


@dataclass
class Match:
    """The set-up, the current game and the results of the earlier ones."""

    setup: Setup
    game: Game
    earlier: Counter[int] = field(default_factory=Counter)
    early_ending: Outcome | None = field(default=None, init=False)
    """The resignation, loss on time or forfeit that came after the game's last move."""
    _looking_back_from: int | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        """Refuse a game that does not start from the empty board, since it could not be saved."""
        if self.game.positions[0] != Position.start(self.setup.rules, self.game.first):
            raise ValueError("A match's game starts from the empty board of its rules.")

    @classmethod
    def fresh(cls, setup: Setup, chance: Random) -> Self:
        """Return a match with no moves and no score."""
        return cls(setup, Game(setup.rules, first=setup.starter(chance)))

    def next_game(self, chance: Random) -> "Match":
        """Return the match with an empty board and the score so far."""
        first = self.setup.starter(chance, self.game.first)
        return Match(self.setup, Game(self.setup.rules, first=first), self.score)

    # The position on the board

    @property
    def seat_to_move(self) -> Seat:
        """The seat whose turn it is."""
        return self.setup.seat(self.game.position.to_move)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it did so in the position on the board."""
        return self._outcome_at(self.game.cursor)

    @property
    def over(self) -> bool:
        """Whether no move can follow the position on the board."""
        return self.outcome is not None

    @property
    def winner(self) -> int | None:
        """Who has won in the position on the board."""
        return self.outcome.winner if self.outcome else None

    @property
    def fault(self) -> Fault | None:
        """The bot's fault, if the game was forfeited in the position on the board."""
        return self.outcome.fault if self.outcome else None

    # The game, whichever of its positions is being looked at

    @property
    def counted_moves(self) -> int:
        """How many moves count: undo lowers it, but looking back does not."""
        return self.game.cursor if self._looking_back_from is None else self._looking_back_from

    @property
    def finished(self) -> bool:
        """Whether the game has ended."""
        return self._outcome_at(self.counted_moves) is not None

    @property
    def in_progress(self) -> bool:
        """Whether the game has moves, and has not ended."""
        return bool(self.game.moves) and not self.finished

    @property
    def score(self) -> Counter[int]:
        """Wins and draws so far. It is worked out afresh, so undo and redo cannot miscount."""
        outcome = self._outcome_at(self.counted_moves)
        if outcome and (outcome.winner or outcome.reason.is_draw):
            return self.earlier + Counter([outcome.winner or DRAW])
        return self.earlier

    def _outcome_at(self, cursor: int) -> Outcome | None:
        """Return how the game ended, if it is over after so many moves."""
        outcome = self.game.positions[cursor].outcome
        if outcome or cursor < len(self.game.moves):
            return outcome
        is_capped = cursor == move_cap(self.setup.rules) and not self.setup.has_person
        return self.early_ending or (Outcome(Ending.MOVE_CAP) if is_capped else None)

    def end_early(self, reason: Ending, loser: int, fault: Fault | None = None) -> None:
        """End the game after its last move: `loser` resigned, ran out of time or forfeited."""
        rules = self.setup.rules
        winner = rules.after(loser) if rules.players == 2 else None
        self.early_ending = Outcome(reason, winner, loser=loser, fault=fault)

    def forfeit(self, fault: Fault) -> None:
        """End the game against the bot that is to move after its last move."""
        self.end_early(Ending.FORFEIT, self.game.positions[-1].to_move, fault)

    # Moving through the game

    def play(self, move: Move) -> None:
        """Play a move in place of any later ones, or raise IllegalMoveError."""
        self.game.after(move)
        self.early_ending = self._looking_back_from = None
        self.game.play(move)

    def look_at(self, cursor: int) -> None:
        """Show the position after so many moves, without taking any back."""
        self._looking_back_from = self.counted_moves if cursor < self.counted_moves else None
        self.game.go_to(cursor)

    @property
    def undo_target(self) -> int | None:
        """The cursor that undo would go to, if there is one."""
        return next(self._peoples_turns(range(self.game.cursor - 1, -1, -1)), None)

    def undo(self) -> None:
        """Take moves back, as far as the last turn of a person."""
        if (target := self.undo_target) is not None:
            self._looking_back_from = None
            self.game.go_to(target)

    def redo(self) -> None:
        """Go forward to the next turn of a person."""
        end = len(self.game.moves)
        self.look_at(next(self._peoples_turns(range(self.game.cursor + 1, end)), end))

    def _peoples_turns(self, cursors: range) -> Iterator[int]:
        """Yield the cursors at which a person is to move: all, if only programs play."""
        for cursor in cursors:
            seat = self.setup.seat(self.game.positions[cursor].to_move)
            if seat.is_human or not self.setup.has_person:
                yield cursor
