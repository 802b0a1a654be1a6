# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: show_performance_hints=False
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The search's own board, which changes in place and keeps count of every possible line.

A cell is `column * rows + height`, with height 0 at the bottom. A move is the cell that it fills,
or `size + column` for a pop. A window is a run of `line` cells, and a player holds it while it
has pieces of theirs and of nobody else. board.pxd gives the C types.
"""

from array import array
from collections import Counter
from itertools import accumulate, chain
from random import Random

from gridgames.engine.search.arrays import ints, zeros
from gridgames.engine.search.limits import NO_MOVE, SEATS, SHAPES, UPRIGHT
from gridgames.engine.search.windows import crossings, shape, windows
from gridgames.model import Drop, Game, Move, Place, Pop, Position, Rules

SPOILED = -1  # The holder of a window with pieces of two players.
WIDEST = 16  # On a board with more columns, the edge is no worse a place than on this one.


class FastBoard:
    """A position that can be played on and taken back. It trusts every move to be legal."""

    def __init__(self, rules: Rules) -> None:
        """Start with an empty board."""
        self.rows, self.columns, self.line = rules.rows, rules.columns, rules.line
        self.players, self.gravity, self.pops = rules.players, rules.gravity, rules.pops
        self.size = self.empties = rules.rows * rules.columns
        self.mover, self.winner = 1, 0
        self.owners = zeros(self.size)
        self.heights = zeros(self.columns)
        self.neighbours = zeros(self.size)  # Pieces up to two cells away.
        self.spreads = zeros(SEATS)  # The sum of how far each player's pieces are off centre.
        widest = max(WIDEST, self.columns)
        distances = (self.off_centre(cell) * WIDEST // widest for cell in range(self.size))
        # The first steps away from the middle count most.
        self.offsets = ints(96 * distance // (distance + 12) for distance in distances)
        self._lay_windows(rules)
        # A random code for each seat in each cell, and after those for whose turn it is.
        self.codes = array("Q", Random(0).randbytes(8 * (self.size + 1) * SEATS))
        self.pieces_key = 0
        self.repeated: set[int] = set()
        self.history_key = 0

    def _lay_windows(self, rules: Rules) -> None:
        """Index the windows, all of them empty."""
        runs = windows(rules)
        through = crossings(rules, runs)
        self.window_count = len(runs)
        self.shapes = ints([shape(rules, run) for run in runs])
        self.starts = ints([run.start for run in runs])
        self.steps = ints([run.step for run in runs])
        # The windows through a cell are through[first[cell] : first[cell + 1]].
        self.first = ints(accumulate(map(len, through), initial=0))
        self.through = ints(chain(*through))
        self.holders = zeros(len(runs))
        self.filled = zeros(len(runs))
        self.counts = zeros(len(runs) * SEATS)
        # The sum of a window's empty cells, which is the gap itself when only one is left.
        self.gaps = ints(map(sum, runs))
        # held[pieces * SEATS + player] counts the player's windows with that many pieces.
        self.held = zeros((self.line + 1) * SEATS)
        self.held[0] = len(runs)
        # The same, in a block for each shape.
        self.shaped = zeros(len(SHAPES) * len(self.held))
        # completes[cell * SEATS + player] counts the player's windows that lack only that cell.
        self.completes = zeros(self.size * SEATS)
        self.gap_sums = zeros(SEATS)
        # Windows that lack two pieces, counted in blocks of 16 so that they are quick to find.
        self.two_short = zeros((len(runs) // 16 + 1) * SEATS)
        # Like `completes`, for every cell of the windows that lack two pieces, and three.
        # With gravity only the first is kept, without upright windows, which are easily blocked.
        # Without it, each of the four directions is counted in a byte of its own.
        directions = sorted(set(self.steps))
        self.units = ints(
            [step != 1 if rules.gravity else 1 << 8 * directions.index(step) for step in self.steps]
        )
        self.in_two_short = zeros(self.size * SEATS)
        self.in_three_short = zeros(self.size * SEATS)
        # With pops, falls_into[cell * SEATS + player] counts the windows, upright ones aside, in
        # which the player has every other cell. `others` sums the cells that a player lacks.
        self.falls_into = zeros(self.size * SEATS)
        self.others = ints(sum(run) for run in runs for _ in range(SEATS))

    def load(self, game: Game) -> None:
        """Set up the game's position, and note which positions would draw by coming back."""
        position = game.position
        for column, pieces in enumerate(position.board):
            self.heights[column] = self.rows - pieces.count(0)
            for height, owner in enumerate(reversed(pieces)):
                self._replace(column * self.rows + height, owner)
        self.mover, self.winner = position.to_move, position.winner or 0
        past = game.positions[: game.cursor + 1] if self.pops else ()
        seen = Counter([(earlier.board, earlier.to_move) for earlier in past])
        self.repeated = {self.key_of(p) for p in past if seen[p.board, p.to_move] > 1}
        # Mixed into the tables' keys, so that what is learnt holds for this set alone.
        self.history_key = Random(sum(self.repeated)).getrandbits(64) if self.repeated else 0

    def key_of(self, position: Position) -> int:
        """Return the key that this board would have at a position."""
        key = self.codes[self.size * SEATS + position.to_move]
        for column, pieces in enumerate(position.board):
            for height, owner in enumerate(reversed(pieces)):
                if owner:
                    key ^= self.codes[(column * self.rows + height) * SEATS + owner]
        return key

    def encode(self, move: Move) -> int:
        """Return the number of one of the model's legal moves."""
        if isinstance(move, Place):
            return move.column * self.rows + self.rows - 1 - move.row
        if isinstance(move, Pop):
            return self.size + move.column
        return move.column * self.rows + self.heights[move.column]

    def decode(self, move: int) -> Move:
        """Return the model's move for a number."""
        if move >= self.size:
            return Pop(move - self.size)
        column, height = divmod(move, self.rows)
        return Drop(column) if self.gravity else Place(self.rows - 1 - height, column)

    def off_centre(self, move: int) -> int:
        """Return a measure of how far a move is from the middle of the board."""
        column, height = divmod(move, self.rows)
        across = abs(2 * column + 1 - self.columns)
        return across if self.gravity else across + abs(2 * height + 1 - self.rows)

    def key(self) -> int:
        """Return a 64-bit hash of the pieces and the player to move."""
        return self.pieces_key ^ self.codes[self.size * SEATS + self.mover]

    def after(self, player: int) -> int:
        """Return the player whose turn follows this player's."""
        return 1 if player == self.players else player + 1

    def play(self, move: int) -> None:
        """Make a move for the player whose turn it is."""
        player = self.mover
        if move < self.size:
            self._put(move, player)
            self.heights[move // self.rows] += 1
            if self.lacking(player, 0):
                self.winner = player
        else:
            self._pop(move - self.size)
        self.mover = self.after(player)

    def undo(self, move: int) -> None:
        """Take back the move that was made last."""
        self.mover = self.players if self.mover == 1 else self.mover - 1
        self.winner = 0
        if move < self.size:
            self._take(move)
            self.heights[move // self.rows] -= 1
            return
        column = move - self.size
        bottom = column * self.rows
        for cell in range(bottom + self.heights[column], bottom, -1):
            self._replace(cell, self.owners[cell - 1])
        self._replace(bottom, self.mover)
        self.heights[column] += 1

    def drawn(self) -> bool:
        """Return whether the last move, which made no line, filled the board or drew by repeating.

        Only positions that the loaded game has seen twice count. That loses nothing: the
        quickest way to win never visits a position twice.
        """
        return self.empties == 0 or (len(self.repeated) > 0 and self.key() in self.repeated)

    def lacking(self, player: int, pieces: int) -> int:
        """Count the player's windows that are so many pieces short of a line."""
        return self.held[(self.line - pieces) * SEATS + player]

    def wins_at(self, player: int, cell: int) -> bool:
        """Return whether the player's piece in this empty cell would make a line."""
        return self.completes[cell * SEATS + player] > 0

    def first_gap(self, window: int) -> int:
        """Return the first empty cell of a window that has one."""
        gap = self.starts[window]
        while self.owners[gap]:
            gap += self.steps[window]
        return gap

    def pattern(self, player: int, cell: int) -> int:
        """Grade what the player's piece in an empty cell would make, in a game without gravity.

        Each direction gets 1 or 2 for one or more windows that would lack two pieces, and 3 or 4
        for one or more threats. The answer is five times the best grade, plus the second best.
        """
        twos = self.in_two_short[cell * SEATS + player]
        threes = self.in_three_short[cell * SEATS + player]
        best = second = 0
        while twos or threes:
            grade = 2 + min(twos & 255, 2) if twos & 255 else min(threes & 255, 2)
            best, second = max(best, grade), max(second, min(best, grade))
            twos, threes = twos >> 8, threes >> 8
        return 5 * best + second

    def winning_cell(self, player: int) -> int:
        """Return a cell that the player could fill now to make a line, or NO_MOVE."""
        threats = self.lacking(player, 1)
        if not threats:
            return NO_MOVE
        if self.gravity:
            for column in range(self.columns):
                cell = column * self.rows + self.heights[column]
                if self.heights[column] < self.rows and self.wins_at(player, cell):
                    return cell
            return NO_MOVE
        # The mean of the gaps is right when they are all one cell, and otherwise below the last.
        cell = self.gap_sums[player] // threats
        while not self.wins_at(player, cell):
            cell += 1
        return cell

    def can_win(self, player: int) -> bool:
        """Return whether the player would have a winning move, if it were their turn."""
        if self.winning_cell(player) != NO_MOVE:
            return True
        if self.pops:
            for column in range(self.columns):
                if self.owners[column * self.rows] == player and self._pop_wins(player, column):
                    return True
        return False

    def _pop_wins(self, player: int, column: int) -> bool:
        """Return whether one of the player's discs would fall into a line of theirs."""
        bottom = column * self.rows
        for cell in range(bottom + 1, bottom + self.heights[column] - 1):
            if self.falls_into[cell * SEATS + player] and self.owners[cell + 1] == player:
                return True
        return False

    def _pop(self, column: int) -> None:
        """Let a column fall, and give the win to the first player in turn who has a line."""
        self.heights[column] -= 1
        top = column * self.rows + self.heights[column]
        for cell in range(column * self.rows, top):
            self._replace(cell, self.owners[cell + 1])
        self._take(top)
        player = self.mover
        for _ in range(self.players):
            if self.lacking(player, 0):
                self.winner = player
                return
            player = self.after(player)

    def _replace(self, cell: int, player: int) -> None:
        """Give a cell to a player, or to nobody."""
        if self.owners[cell] != player:
            if self.owners[cell]:
                self._take(cell)
            if player:
                self._put(cell, player)

    def _put(self, cell: int, player: int) -> None:
        """Fill an empty cell."""
        self.owners[cell] = player
        self._mark(cell, player, 1)
        for index in range(self.first[cell], self.first[cell + 1]):
            window = self.through[index]
            holder = self.holders[window]
            if holder != SPOILED:
                self._tally(window, holder, -1)
            self._count(window, cell, player, 1)
            self.filled[window] += 1
            self.gaps[window] -= cell
            if holder == 0 or holder == player:
                self.holders[window] = player
                self._tally(window, player, 1)
            else:
                self.holders[window] = SPOILED

    def _take(self, cell: int) -> None:
        """Empty a filled cell."""
        player = self.owners[cell]
        self.owners[cell] = 0
        self._mark(cell, player, -1)
        for index in range(self.first[cell], self.first[cell + 1]):
            window = self.through[index]
            holder = self.holders[window]
            if holder != SPOILED:
                self._tally(window, holder, -1)
            self._count(window, cell, player, -1)
            self.filled[window] -= 1
            self.gaps[window] += cell
            if self.filled[window] == 0:
                holder = 0
            elif self.counts[window * SEATS + player] == 0:
                for other in range(1, self.players + 1):
                    if self.counts[window * SEATS + other] == self.filled[window]:
                        holder = other
            if holder != SPOILED:
                self.holders[window] = holder
                self._tally(window, holder, 1)

    def _count(self, window: int, cell: int, player: int, change: int) -> None:
        """Count a piece into a window or out of it, whoever else has pieces there."""
        at = window * SEATS + player
        self.counts[at] += change
        if self.pops and self.shapes[window] != UPRIGHT:
            if self.counts[at] - change == self.line - 1:
                self.falls_into[self.others[at] * SEATS + player] -= 1
            self.others[at] -= change * cell
            if self.counts[at] == self.line - 1:
                self.falls_into[self.others[at] * SEATS + player] += 1

    def _tally(self, window: int, holder: int, change: int) -> None:
        """Add a window to its holder's totals, or take it off them."""
        pieces = self.filled[window]
        self.held[pieces * SEATS + holder] += change
        self.shaped[(self.shapes[window] * (self.line + 1) + pieces) * SEATS + holder] += change
        if pieces == self.line - 1:
            self.completes[self.gaps[window] * SEATS + holder] += change
            self.gap_sums[holder] += change * self.gaps[window]
        elif pieces == self.line - 2:
            self.two_short[(window >> 4) * SEATS + holder] += change
            at, change = self.starts[window] * SEATS + holder, change * self.units[window]
            step = self.steps[window] * SEATS
            for index in range(self.line):
                self.in_two_short[at + index * step] += change
        elif pieces == self.line - 3 and holder and not self.gravity:
            at, change = self.starts[window] * SEATS + holder, change * self.units[window]
            step = self.steps[window] * SEATS
            for index in range(self.line):
                self.in_three_short[at + index * step] += change

    def _mark(self, cell: int, player: int, change: int) -> None:
        """Record in the key and in the cells around it that a piece has come or gone."""
        self.pieces_key ^= self.codes[cell * SEATS + player]
        self.empties -= change
        self.spreads[player] += change * self.offsets[cell]
        if self.gravity:
            return
        column, height = cell // self.rows, cell % self.rows
        low, high = max(0, height - 2), min(self.rows, height + 3)
        for beside in range(max(0, column - 2), min(self.columns, column + 3)):
            for near in range(beside * self.rows + low, beside * self.rows + high):
                self.neighbours[near] += change
