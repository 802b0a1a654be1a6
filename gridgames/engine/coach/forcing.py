"""The search for forced wins of a few moves between two players. It is exact, and has no clock."""

from collections import Counter
from collections.abc import Iterator

from gridgames.engine.coach.grid import Grid
from gridgames.model.game import REPETITIONS_TO_DRAW

MOST_KNOWN = 50_000
FEW_COLUMNS = 7
"""Up to this width it is quicker to try every column than to choose among them."""

BitPosition = tuple[int, int, int]
"""The pieces of the player to move, the other player's, and the number of the player to move."""


class WinSearch:
    """Answers whether a player can force a win within some number of their own moves."""

    def __init__(self, grid: Grid) -> None:
        """Prepare to search on a grid, with no positions counted for repetition yet."""
        self._grid = grid
        self.seen: Counter[BitPosition] = Counter()
        """How often each position has stood on the board. Only pops make that matter."""
        self._known: dict[tuple[int, int, int], int] = {}
        self._last_win: dict[int, int] = {}

    def win(self, mine: int, theirs: int, player: int, moves: int) -> int:
        """Return a move with which the player to move wins within so many, or else 0."""
        grid = self._grid
        if at_once := grid.wins(mine, mine | theirs):
            return at_once[0]
        if moves == 1 or mine.bit_count() + moves < grid.rules.line:
            return 0
        if (known := self._known.get((mine, theirs, moves))) is not None:
            return known
        tries, found = self.attacks(mine, theirs, moves), 0
        # What beat one defence usually beats the next.
        if (last := self._last_win.get(moves, 0)) in tries:
            tries.remove(last)
            tries.insert(0, last)
        for move in tries:
            if move < 0 and grid.pop_completes(theirs, move):
                continue
            if self.is_lost(self._after(mine, theirs, player, move), moves - 1):
                found = self._last_win[moves] = move
                break
        if len(self._known) >= MOST_KNOWN:
            self._known.clear()
        if not grid.pops:  # With pops the answer depends on earlier positions, by repetition.
            self._known[mine, theirs, moves] = found
        return found

    def is_lost(self, bits: BitPosition, moves: int) -> bool:
        """Return whether the player who has just moved can force a win within so many more."""
        mine, theirs, player = bits
        grid = self._grid
        if self._is_drawn(bits) or grid.wins(mine, mine | theirs):
            return False
        # Where pieces are placed freely, any move is at least as good as none.
        if not grid.gravity and not self.win(theirs, mine, 3 - player, moves):
            return False
        self._count(bits, +1)
        lost = all(
            (move < 0 and grid.pop_completes(theirs, move))
            or self.is_won(self._after(mine, theirs, player, move), moves)
            for move in self.defences(mine, theirs, moves)
        )
        self._count(bits, -1)
        return lost

    def is_won(self, bits: BitPosition, moves: int) -> bool:
        """Return whether the player to move in a new position can force a win in so many."""
        if self._is_drawn(bits):
            return False
        self._count(bits, +1)
        won = bool(self.win(*bits, moves))
        self._count(bits, -1)
        return won

    def attacks(self, mine: int, theirs: int, moves: int) -> list[int]:
        """List the moves among which a quickest win must be, if there is one within so many."""
        grid, filled = self._grid, mine | theirs
        cells = grid.playable(filled)
        if moves == 2 and grid.gravity and grid.rules.columns > FEW_COLUMNS:
            useful = grid.useful_columns(mine, filled)
            # A move elsewhere can only be waiting, and fails if the opponent can wait as well.
            if (cells & ~useful).bit_count() >= 2:
                return grid.central_first(cells & useful) + grid.pop_moves(mine & useful)
        if blocks := grid.winning_cells(theirs, filled) & cells:
            cells = blocks
        elif not grid.gravity:
            empty, cells = cells, grid.within_reach(mine, cells, moves)
            if cells and moves > 3:  # There is time to stop a counter-attack first.
                cells |= grid.within_reach(theirs, empty, moves - 1)
        return grid.central_first(cells) + grid.pop_moves(mine)

    def defences(self, mine: int, theirs: int, moves: int) -> Iterator[int]:
        """Yield every move that might stop a win within so many, the likeliest first."""
        grid, filled = self._grid, mine | theirs
        cells = grid.playable(filled)
        if blocks := grid.winning_cells(theirs, filled) & cells:
            yield from grid.central_first(blocks)
            if not grid.pops:  # With pops, any other move might still draw by repetition.
                return
            cells ^= blocks
        if grid.gravity:
            yield from grid.central_first(cells)
            yield from grid.pop_moves(mine)
            return
        # A piece that is in nobody's possible line changes nothing.
        for lacking in range(2, moves + 1):
            for pieces in (theirs, mine):
                near = grid.within_reach(pieces, grid.cells ^ filled, lacking) & cells
                yield from grid.central_first(near)
                cells ^= near

    def _after(self, mine: int, theirs: int, player: int, move: int) -> BitPosition:
        """Return the position after a move that completes no line."""
        if move > 0:
            return theirs, mine | move, 3 - player
        return self._grid.after_pop(theirs, move), self._grid.after_pop(mine, move), 3 - player

    def _is_drawn(self, bits: BitPosition) -> bool:
        """Return whether the game ends in a draw on reaching a position."""
        if bits[0] | bits[1] == self._grid.cells:
            return True
        return self._grid.pops and self.seen.get(bits, 0) + 1 >= REPETITIONS_TO_DRAW

    def _count(self, bits: BitPosition, change: int) -> None:
        """Note that the search has entered a position, or left it."""
        if self._grid.pops:
            if times := self.seen.get(bits, 0) + change:
                self.seen[bits] = times
            else:
                del self.seen[bits]
