"""Proven wins at Pop Out. A failure to find one proves nothing."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from gridgames.engine.clock import Clock
from gridgames.engine.solver.bitboard import BitLayout, fits
from gridgames.engine.solver.popout_search import PopOutSearch, drawn_key
from gridgames.engine.values import MoveValue
from gridgames.model import POP_OUT, Drop, Game, Position, Rules
from gridgames.model.game import REPETITIONS_TO_DRAW

TABLE = Path(__file__).with_name("popout.json")


class PopOutProver:
    """Finds the quickest win in which the winner pops only with the last move."""

    def __init__(self, rules: Rules, *, table: bool = True) -> None:
        """Prepare for rules that fit. Without `table`, the 7×6 opening is searched too."""
        if not self.fits(rules):
            raise ValueError(f"The Pop Out prover cannot play {rules}.")
        self._layout = BitLayout(rules)
        self._table: dict[str, int] = {}
        if table and rules == POP_OUT:
            self._table = json.loads(TABLE.read_text(encoding="utf-8"))
        self._drawn: frozenset[int] = frozenset()
        self._search = PopOutSearch(self._layout, self._drawn)

    @staticmethod
    def fits(rules: Rules) -> bool:
        """Return whether the prover can play by these rules. It knows no game but Pop Out."""
        return rules.game == POP_OUT.game and fits(rules, words=1)

    @property
    def nodes(self) -> int:
        """How many positions the search has visited since its table was last emptied."""
        return int(self._search.nodes)

    def win(self, game: Game, clock: Clock) -> MoveValue | None:
        """Return a move that is proven to win, or None if none is found in time."""
        position = game.position
        for move in position.legal_moves():
            if position.play(move).winner == position.to_move:
                return MoveValue(move, "win", 1)
        if position.over:
            return None
        # Work on one of a mirror pair, so that both get the same answer.
        flipped = self._is_flipped(position)
        mine, filled = self._discs(position, position.to_move, flipped)
        drawn = self._drawn_positions(game, flipped)
        # The table's proofs ignore repetition, so they hold only if no position would draw.
        column = None if drawn else self._table.get(self.name(position))
        plies = None
        if column is None:
            if not (proof := self._prove(mine, filled, drawn, clock)):
                return None
            # A longer win might be cut short by a pop that the search does not try.
            column, plies = proof[0], 3 if proof[1] == 1 else None
        return MoveValue(Drop(self.column(position, column)), "win", plies)

    def name(self, position: Position) -> str:
        """Return the table's name for a position, which its mirror image shares."""
        mine, filled = self._discs(position, position.to_move, self._is_flipped(position))
        return f"{mine + filled:x}"

    def column(self, position: Position, column: int) -> int:
        """Turn a position's column into the table's, or back."""
        return position.rules.columns - 1 - column if self._is_flipped(position) else column

    def _prove(
        self, mine: int, filled: int, drawn: frozenset[int], clock: Clock
    ) -> tuple[int, int] | None:
        """Return a winning column and how many more turns it needs, trying the fewest first."""
        if drawn != self._drawn:
            # A proof may be false once other positions draw by repetition.
            self._drawn, self._search = drawn, PopOutSearch(self._layout, drawn)
        with suppress(TimeoutError):
            for turns in range(1, self._layout.cells - mine.bit_count()):
                if cell := self._search.winning_drop(mine, filled, turns, clock):
                    return self._layout.column_of(cell), turns
        return None

    def _drawn_positions(self, game: Game, flipped: bool) -> frozenset[int]:
        """Return the positions that a proof could reach and that would draw by repetition."""
        attacker = game.position.to_move
        discs = self._layout.discs(game.position, attacker)[0].bit_count()
        keys = set()
        for position, times in Counter(game.positions[: game.cursor + 1]).items():
            if times >= REPETITIONS_TO_DRAW - 1:
                mine, filled = self._discs(position, attacker, flipped)
                if mine.bit_count() > discs:
                    keys.add(drawn_key(mine, filled, position.to_move == attacker))
        return frozenset(keys)

    def _is_flipped(self, position: Position) -> bool:
        """Return whether the position's mirror image is the one of the pair that is searched."""
        player = position.to_move
        return sum(self._discs(position, player, True)) < sum(self._discs(position, player, False))

    def _discs(self, position: Position, player: int, flipped: bool) -> tuple[int, int]:
        """Return one player's discs and all discs, mirrored if `flipped`."""
        mine, filled = self._layout.discs(position, player)
        if flipped:
            return self._layout.mirrored(mine), self._layout.mirrored(filled)
        return mine, filled
