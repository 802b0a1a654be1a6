"""A game's history: a list of positions, and a cursor that undo, redo and browsing move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from gridgames.model.board import Board
from gridgames.model.events import Changed, Played, Publisher
from gridgames.model.moves import Move
from gridgames.model.position import Ending, Outcome, Position
from gridgames.model.rules import Rules

REPETITIONS_TO_DRAW = 3


class Game:
    """The moves played under some rules. It also applies the repetition rule."""

    def __init__(self, rules: Rules, moves: Iterable[Move] = (), first: int = 1) -> None:
        """Start with player `first` to move, and play `moves`."""
        self.rules = rules
        self.first = first
        self.events = Publisher()
        self._positions = [Position.start(rules, first)]
        self._moves: list[Move] = []
        self._cursor = 0
        # How often each position has occurred, up to the cursor.
        self._seen = Counter([_key(self.position)])
        for move in moves:
            self.play(move)

    @classmethod
    def starting_at(
        cls, position: Position, moves: Iterable[Move] = (), cursor: int | None = None
    ) -> Self:
        """Return a game from a position instead of the empty board, at its end or at `cursor`."""
        game = cls(position.rules, first=position.to_move)
        game._positions, game._seen = [position], Counter([_key(position)])
        for move in moves:
            game.play(move)
        if cursor is not None:
            game.go_to(cursor)
        return game

    def __reduce__(self) -> tuple[object, ...]:
        """Tell `pickle` and `deepcopy` to keep the whole history, but not the observers."""
        return Game.starting_at, (self._positions[0], self._moves, self._cursor)

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._positions[self._cursor]

    @property
    def positions(self) -> Sequence[Position]:
        """The start, and the position after each of `moves`."""
        return self._positions

    @property
    def moves(self) -> Sequence[Move]:
        """Every move, including those that were undone and can be redone."""
        return self._moves

    @property
    def played(self) -> list[Move]:
        """The moves that lead to the position at the cursor."""
        return self._moves[: self._cursor]

    @property
    def cursor(self) -> int:
        """How many moves lead to the current position."""
        return self._cursor

    @property
    def last_move(self) -> Move | None:
        """The move that made the current position."""
        return self._moves[self._cursor - 1] if self._cursor else None

    @property
    def at_end(self) -> bool:
        """Whether there is no move to redo."""
        return self._cursor == len(self._moves)

    def after(self, move: Move) -> Position:
        """Return the position that a move would make, or raise IllegalMoveError."""
        position = self.position.play(move)
        if self._seen[_key(position)] + 1 >= REPETITIONS_TO_DRAW:
            return replace(position, outcome=Outcome(Ending.REPETITION))
        return position

    def play(self, move: Move) -> None:
        """Make a move, in place of any that could be redone, or raise IllegalMoveError."""
        before, position = self.position, self.after(move)
        self._moves[self._cursor :] = [move]
        self._cursor += 1
        self._positions[self._cursor :] = [position]
        self._seen[_key(position)] += 1
        self.events.publish(Played(position, move, before))

    def go_to(self, cursor: int) -> None:
        """Go to the position after `cursor` moves, or to the nearer end if there is none."""
        cursor = max(0, min(cursor, len(self._moves)))
        if cursor == self._cursor:
            return
        self._seen.subtract(map(_key, self._positions[cursor + 1 : self._cursor + 1]))
        self._seen.update(map(_key, self._positions[self._cursor + 1 : cursor + 1]))
        self._cursor = cursor
        self.events.publish(Changed(self.position))

    def cut_at(self, cursor: int) -> None:
        """Go to the position after `cursor` moves, and drop the later moves for good."""
        if (cursor, cursor) != (self._cursor, len(self._moves)):
            del self._moves[cursor:], self._positions[cursor + 1 :]
            self._cursor, self._seen = cursor, Counter(map(_key, self._positions))
            self.events.publish(Changed(self.position))

    def undo(self) -> None:
        """Take back a move, if there is one."""
        self.go_to(self._cursor - 1)

    def redo(self) -> None:
        """Play an undone move again, if there is one."""
        self.go_to(self._cursor + 1)

    def __copy__(self) -> Self:
        """Return an independent game with the same history and no observers."""
        clone = type(self)(self.rules, first=self.first)
        clone._positions, clone._moves = copy(self._positions), copy(self._moves)
        clone._cursor, clone._seen = self._cursor, copy(self._seen)
        return clone


def _key(position: Position) -> tuple[Board, int]:
    """Return what must match for a position to count as repeated."""
    return position.board, position.to_move
