# cython: language_level=3, annotation_typing=False, infer_types=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Proofs: whether one player, the attacker, can force a win against all the others together.

Nothing here is guessed or skipped, and no answer depends on the path to a position.
"""

from gridgames.engine.search.arrays import zeros
from gridgames.engine.search.board import FastBoard
from gridgames.engine.search.budget import Budget
from gridgames.engine.search.limits import MAX_MOVES, MOVE_STACK, NO, NO_MOVE, SEATS, UNKNOWN, YES
from gridgames.engine.search.ordering import MoveStack
from gridgames.engine.search.table import TranspositionTable

ASSUMED = 3  # In the table: on the path now, and taken for a NO if the path comes back to it.
FOREVER = 30_000  # A number of plies that no proof reaches.
MAX_PATH = 60_000


class Prover:
    """Answers YES, NO, or UNKNOWN when the budget runs out."""

    def __init__(
        self, board: FastBoard, stack: MoveStack, table: TranspositionTable, budget: Budget
    ) -> None:
        """Search on this board."""
        self.board = board
        self.stack = stack
        self.table = table
        self.budget = budget
        self.attacker = 0
        self.attempt = 0
        self.misled = False
        # For each position on the path, where its moves end and which is being tried.
        self.ends = zeros(MAX_PATH)
        self.cursors = zeros(MAX_PATH)

    def wins_within(self, attacker: int, plies: int) -> int:
        """Say whether the attacker can force a win in so many plies, at most MAX_PLY."""
        self.attacker = attacker
        return self._within(plies, 0)

    def wins_ever(self, attacker: int) -> int:
        """Say whether the attacker can force a win. For attacker 0: whether anyone could win.

        A cycle is assumed not to win. If a position that was so assumed turns out to be won,
        every NO of that attempt is in doubt, and it starts again knowing more wins.
        """
        self.attacker = attacker
        while True:
            self.misled = False
            answer = self._explore()
            if self.board.pops and (self.misled or answer == UNKNOWN):
                self.attempt += 1
            if answer != NO or not self.misled:
                return answer

    def _within(self, plies: int, start: int) -> int:
        """Search depth first. The move stack is free from `start`."""
        board, table = self.board, self.table
        if self.budget.spend():
            return UNKNOWN
        answer = self._obvious(plies)
        if answer != UNKNOWN:
            return answer
        key = self._key(0)
        slot = table.find(key)
        if slot >= 0:
            answer = table.kinds[slot]
            if table.depths[slot] <= plies if answer == YES else table.depths[slot] >= plies:
                return answer
        end = self._list_moves(start)
        if slot >= 0:
            self.stack.favour(start, end, table.moves[slot], FOREVER)
        wanted = self._wanted()
        move = NO_MOVE
        for index in range(start, end):
            move = self.stack.pick(start, index, end)
            board.play(move)
            answer = self._within(plies - 1, end)
            board.undo(move)
            if answer == UNKNOWN:
                return UNKNOWN
            if answer == wanted:
                break
        table.store(key, plies, answer, 0, move)
        return answer

    def _explore(self) -> int:
        """Make one attempt with no depth limit. Paths get too long for recursion, so it loops."""
        board, stack = self.board, self.stack
        ply = 0
        answer = self._known()
        while answer == UNKNOWN:
            start = self.ends[ply]
            if self.budget.spend() or ply + 1 == MAX_PATH or start + MAX_MOVES > MOVE_STACK:
                break
            if board.pops:
                self.table.store(self._key(1), 0, ASSUMED, self.attempt, NO_MOVE)
            ply += 1
            self.ends[ply], self.cursors[ply] = self._list_moves(start), start
            while ply:
                board.play(stack.pick(self.ends[ply - 1], self.cursors[ply], self.ends[ply]))
                answer = self._known()
                if answer == UNKNOWN:
                    break
                ply = self._back_up(ply, answer)
        for level in range(ply, 0, -1):
            board.undo(stack.moves[self.cursors[level]])
        return answer

    def _back_up(self, ply: int, answer: int) -> int:
        """Take moves back while the answer settles their positions, and return the new ply."""
        table = self.table
        while ply:
            self.board.undo(self.stack.moves[self.cursors[ply]])
            self.cursors[ply] += 1
            if answer != self._wanted() and self.cursors[ply] < self.ends[ply]:
                break
            key = self._key(1)
            if answer == YES and self.board.pops:
                slot = table.find(key)
                self.misled = self.misled or slot < 0 or table.kinds[slot] != ASSUMED
            table.store(key, 0 if self.board.pops else self.board.empties, answer, self.attempt, 0)
            ply -= 1
        return ply

    def _known(self) -> int:
        """Answer from the board or from the table, for a search with no depth limit."""
        table = self.table
        answer = self._obvious(FOREVER)
        if answer != UNKNOWN:
            return answer
        slot = table.find(self._key(1))
        if slot >= 0 and table.kinds[slot] == YES:
            return YES
        if slot >= 0 and table.scores[slot] == self.attempt:
            table.kinds[slot] = NO  # No longer just assumed: now something relies on it.
            return NO
        return UNKNOWN

    def _obvious(self, plies: int) -> int:
        """Answer without trying any move, if that can be done."""
        board = self.board
        if board.winner:
            return YES if self._attacks(board.winner) else NO
        if plies == 0 or board.drawn():
            return NO
        if board.can_win(board.mover):
            return YES if self._attacks(board.mover) else NO
        # The others can always drop or place, so the attacker has to win with a move of theirs.
        player = board.mover
        for waiting in range(min(plies, board.players)):
            if self._attacks(player) and self._has_hope(player, plies, waiting):
                return UNKNOWN
            player = board.after(player)
        return NO

    def _has_hope(self, player: int, plies: int, waiting: int) -> bool:
        """Return whether a player who moves after `waiting` plies might make a line in time."""
        board = self.board
        if board.pops:
            return plies > 1
        turns = (min(plies, board.empties) - waiting + board.players - 1) // board.players
        # A window that lacks n pieces adds 1/2 to the power n.
        potential, worth = 0.0, 1.0
        for lacking in range(1, min(turns, board.line) + 1):
            worth /= 2
            holder = player if lacking < board.line else 0
            potential += worth * board.held[(board.line - lacking) * SEATS + holder]
        if board.gravity or not self.attacker:
            return potential > 0
        # Erdős and Selfridge: below this, blocking the best cell each time stops every line.
        return potential >= (1.0 if waiting else 0.5)

    def _list_moves(self, start: int) -> int:
        """List the moves that matter, and return where the list ends."""
        board = self.board
        following = board.after(board.mover)
        opposed = self._attacks(board.mover) != self._attacks(following)
        return self.stack.push(start, board.winning_cell(following) if opposed else NO_MOVE)

    def _attacks(self, player: int) -> bool:
        """Return whether the player is on the attacking side."""
        return self.attacker == 0 or self.attacker == player

    def _wanted(self) -> int:
        """Return the answer that the player to move is playing for."""
        return YES if self._attacks(self.board.mover) else NO

    def _key(self, question: int) -> int:
        """Return the table's key for one of the two questions about this position and attacker."""
        board = self.board
        # Seat 0 has no pieces, so its codes are free to tell the questions apart.
        mark = board.codes[self.attacker * SEATS]
        return board.key() ^ board.history_key ^ (mark >> question)
