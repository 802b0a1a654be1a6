"""Perfect play for two-player dropping games that fit 128 bits."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gridgames.engine.clock import Clock
from gridgames.engine.solver.bitboard import WORD_BITS, BitLayout, fits
from gridgames.engine.solver.book import BOOK_PLY, EARLY_TABLE, LAST_EARLY_PLY, Book, book_path
from gridgames.engine.solver.drop_search import Search
from gridgames.engine.values import MoveValue
from gridgames.model import CONNECT_FOUR, Drop, Move, Position, Rules

MOST_RECORDS = 20_000


@dataclass
class Bounds:
    """What is proven of a position: its score is from `floor` to `ceiling`."""

    floor: int
    ceiling: int

    @property
    def exact(self) -> bool:
        """Whether only one score is left."""
        return self.floor == self.ceiling

    def next_target(self) -> int:
        """Choose the score to test next. Far from 0 a test is cheap, as the game must end soon."""
        middle = (self.floor + self.ceiling) // 2
        if middle <= 0:
            return min(middle, -(-self.floor // 2)) + 1
        return max(middle, self.ceiling // 2) + 1

    def nearest_target(self) -> int:
        """Choose the score that tests for the shortest win or loss that is still possible."""
        return self.ceiling if self.ceiling >= -self.floor else self.floor + 1


class Solver:
    """Proves what moves are worth. It keeps what it learns, so related positions are quick.

    >>> Solver(CONNECT_FOUR).best(Position.start(CONNECT_FOUR), Clock(10))
    MoveValue(move=Drop(column=3), result='win', plies=41, estimate=0.0)
    """

    def __init__(self, rules: Rules, *, book: bool = True) -> None:
        """Prepare for rules that fit. Without `book`, 7×6 openings are searched like any other."""
        if not self.fits(rules):
            raise ValueError(f"The exact solver cannot play {rules}.")
        self._layout = BitLayout(rules)
        self._books = _books() if book and rules == CONNECT_FOUR else {}
        self._search = Search(self._layout, self._books)
        # The positions asked about, and their children. The search's own table may forget.
        self._known: dict[tuple[int, int], Bounds] = {}

    @staticmethod
    def fits(rules: Rules) -> bool:
        """Return whether the solver can play by these rules. It knows no game but Connect Four."""
        return rules.game == CONNECT_FOUR.game and fits(rules, words=2)

    @property
    def nodes(self) -> int:
        """How many positions have been searched so far."""
        return int(self._search.nodes)

    def score(self, position: Position, clock: Clock) -> int | None:
        """Return Pons's score for the player to move, or None if the clock ran out.

        It is 0 for a draw, 1 for a win with their last disc, 2 with the disc before, and so on.
        """
        mine, filled = self._discs(position)
        bounds = self._solve(mine, filled, clock)
        return bounds.floor if bounds.exact else None

    def best(
        self, position: Position, clock: Clock, *, short_first: bool = False
    ) -> MoveValue | None:
        """Return the quickest win, else a draw, else the slowest loss, or None if out of time.

        If the clock allows the result to be proven but not its distance, `plies` is None. With
        `short_first` it looks a ply further each time, which suits a board too large to solve.
        """
        if position.over:
            return None
        mine, filled = self._discs(position)
        if cells := self._search.winning_cells(mine, filled):
            return MoveValue(Drop(self._layout.column_of(cells)), "win", 1)
        moves = self._moves(mine, filled)
        bounds = self._bounds(mine, filled)

        def assured(move: int) -> int:
            """Return the score that a move is already known to reach."""
            return -self._bounds(mine ^ filled, filled | move).ceiling

        moves.sort(key=assured, reverse=True)
        # In a review the move that was played is known, and is often the best.
        guess = not short_first and self._bounds(mine ^ filled, filled | moves[0]).exact
        bounds.floor = max(bounds.floor, assured(moves[0]))
        with suppress(TimeoutError):
            if filled.bit_count() == BOOK_PLY and self._books:
                # The book has this score, though not the move that reaches it.
                self._solve(mine, filled, clock)
            while not bounds.exact:
                target = bounds.nearest_target() if short_first else bounds.next_target()
                self._test_moves(mine, filled, moves, bounds.floor + 1 if guess else target, clock)
                guess = False
            if assured(moves[0]) < bounds.floor:
                self._test_moves(mine, filled, moves, bounds.floor, clock)
        return self._value(moves[0], filled, Bounds(assured(moves[0]), bounds.ceiling))

    def value(self, position: Position, move: Move, clock: Clock) -> MoveValue | None:
        """Return what a legal move is worth, or None if the clock ran out before its result."""
        after = position.play(move)
        if after.over:
            return MoveValue(move, "win", 1) if after.winner else MoveValue(move, "draw")
        mine, filled = self._discs(position)
        cell = self._layout.playable(filled) & self._layout.columns[move.column]
        reply = self._bounds(mine ^ filled, filled | cell)
        # No move is worth more than the position that it is made in.
        reply.floor = max(reply.floor, -self._bounds(mine, filled).ceiling)
        self._solve(mine ^ filled, filled | cell, clock)
        return self._value(cell, filled, Bounds(-reply.ceiling, -reply.floor))

    def quick_win(
        self, position: Position, clock: Clock, within: int = 2 * WORD_BITS
    ) -> MoveValue | None:
        """Return the quickest win `within` so many plies, looking a turn further each time."""
        if position.over:
            return None
        mine, filled = self._discs(position)
        if self._search.winning_cells(mine, filled):
            return self.best(position, clock)
        moves = self._moves(mine, filled)
        bounds = self._bounds(mine, filled)
        left = self._layout.cells - filled.bit_count()
        lowest = max(1, (left + 1) // 2 - (within - 1) // 2)
        with suppress(TimeoutError):
            while bounds.ceiling >= lowest:
                if self._test_moves(mine, filled, moves, bounds.ceiling, clock):
                    return self._value(moves[0], filled, bounds)
        return None

    def _discs(self, position: Position) -> tuple[int, int]:
        """Return the mover's discs and all discs, and empty `_known` if it is full."""
        if position.over:
            raise ValueError("The game is over.")
        if len(self._known) > MOST_RECORDS:
            self._known.clear()
        return self._layout.discs(position, position.to_move)

    def _moves(self, mine: int, filled: int) -> list[int]:
        """List the cells to try in order, leaving out the right half of a symmetric board."""
        layout = self._layout
        moves: list[int] = self._search.ranked(mine, filled)
        if layout.mirrored(filled) == filled and layout.mirrored(mine) == mine:
            return [move for move in moves if move <= layout.mirrored(move)]
        return moves

    def _bounds(self, mine: int, filled: int) -> Bounds:
        """Return the record of what is proven of a position."""
        left = self._layout.cells - filled.bit_count()
        return self._known.setdefault((mine, filled), Bounds(-(left // 2), (left + 1) // 2))

    def _solve(self, mine: int, filled: int, clock: Clock) -> Bounds:
        """Narrow a position's bounds until they meet or the clock runs out."""
        bounds = self._bounds(mine, filled)
        with suppress(TimeoutError):
            while not bounds.exact:
                self._reaches(mine, filled, bounds.next_target(), clock)
        return bounds

    def _reaches(self, mine: int, filled: int, target: int, clock: Clock) -> bool:
        """Prove whether a position scores `target` or more, and record it."""
        bounds = self._bounds(mine, filled)
        if bounds.floor < target <= bounds.ceiling:
            score = self._search.bound(mine, filled, target, clock)
            if score >= target:
                bounds.floor = score
            else:
                bounds.ceiling = score
        return bounds.floor >= target

    def _test_moves(
        self, mine: int, filled: int, moves: list[int], target: int, clock: Clock
    ) -> bool:
        """Prove whether any move scores `target` or more, and bring that move to the front."""
        bounds, theirs = self._bounds(mine, filled), mine ^ filled
        for move in moves:
            if not self._reaches(theirs, filled | move, 1 - target, clock):
                bounds.floor = max(bounds.floor, -self._bounds(theirs, filled | move).ceiling)
                moves.remove(move)
                moves.insert(0, move)
                return True
        ceiling = max(-self._bounds(theirs, filled | move).floor for move in moves)
        bounds.ceiling = min(bounds.ceiling, ceiling)
        return False

    def _value(self, cell: int, filled: int, bounds: Bounds) -> MoveValue | None:
        """Turn a move's bounds into a MoveValue, or return None if they leave its result open."""
        move = Drop(self._layout.column_of(cell))
        left = self._layout.cells - filled.bit_count()
        if bounds.floor > 0:
            plies = 2 * ((left + 1) // 2 - bounds.floor) + 1
            return MoveValue(move, "win", plies if bounds.exact else None)
        if bounds.ceiling < 0:
            plies = 2 * (left // 2 + bounds.floor) + 2
            return MoveValue(move, "loss", plies if bounds.exact else None)
        return MoveValue(move, "draw") if bounds.exact else None


def _books() -> dict[int, Book]:
    """Return the book for each ply of 7×6 Connect Four that has one."""
    early = Book(Path(__file__).with_name(EARLY_TABLE))
    return {**dict.fromkeys(range(LAST_EARLY_PLY + 1), early), BOOK_PLY: Book(book_path())}
