"""Check the 7×6 Pop Out proof against every defence, and remake the table of its costly moves."""

import json
import math

from gridgames.engine.clock import Clock
from gridgames.engine.solver.popout import TABLE, PopOutProver
from gridgames.model import POP_OUT, Drop, Game

# Even the uncompiled search visits this many positions in about half a second.
MOST_NODES = 10_000


class Walk:
    """Plays the prover's moves against every legal reply, with the model as the judge."""

    def __init__(self) -> None:
        """Start with nothing seen."""
        self.table: dict[str, int] = {}
        self.longest: dict[str, int] = {}
        self._namer = PopOutProver(POP_OUT, table=False)

    def plies_to_win(self, game: Game) -> int:
        """Return how long the best defence lasts, or raise AssertionError if one does not lose."""
        name = self._namer.name(game.position)
        if name not in self.longest:
            self.longest[name] = self._follow(game, name)
        return self.longest[name]

    def _follow(self, game: Game, name: str) -> int:
        """Play the prover's move in a new position, and try each reply."""
        attacker, prover = game.position.to_move, PopOutProver(POP_OUT, table=False)
        win = prover.win(game, Clock(math.inf))
        assert win, f"No win after {game.played}"
        # With only drops before the end no position repeats, so the path here does not matter.
        assert isinstance(win.move, Drop), f"An early pop after {game.played}"
        if prover.nodes > MOST_NODES:
            self.table[name] = prover.column(game.position, win.move.column)
        game.play(win.move)
        assert not game.position.over or game.position.winner == attacker
        longest = 1
        for reply in game.position.legal_moves():
            game.play(reply)
            position = game.position
            if position.over:
                assert position.winner == attacker, f"No win after {game.played}"
                longest = max(longest, 2)
            elif any(position.play(move).winner == attacker for move in position.legal_moves()):
                longest = max(longest, 3)
            else:
                longest = max(longest, 2 + self.plies_to_win(game))
            game.undo()
        game.undo()
        return longest


def main() -> None:
    """Write the table into the package."""
    walk = Walk()
    plies = walk.plies_to_win(Game(POP_OUT))
    text = json.dumps(walk.table, sort_keys=True, separators=(",", ":"))
    TABLE.write_text(text + "\n", encoding="utf-8")
    print(f"Every defence loses within {plies} plies, through {len(walk.longest):,} positions.")
    print(f"Wrote {len(walk.table):,} moves to {TABLE}")


if __name__ == "__main__":
    main()
