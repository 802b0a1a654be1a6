"""One side of a match, in a process of its own so that it can be any version of the project.

It reads a question a line, as JSON, and answers with the move's place among the legal moves.
"""

import json
import sys
from functools import cache
from random import Random
from time import process_time
from unittest.mock import patch

from gridgames.engine.analysis import COMPILED, Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.levels import choose_move
from gridgames.model import Game, Rules


def main() -> None:
    """Answer until the input ends."""
    if not COMPILED:
        sys.exit("A match needs the compiled search on both sides.")
    analyst_for = cache(Analyst)
    for line in sys.stdin:
        sizes, choices, level, seconds, seed = json.loads(line)
        game = Game(Rules(*sizes))
        for choice in choices:
            game.play(game.position.legal_moves()[choice])
        move = choose_move(analyst_for(game.rules), game, level, Random(seed), Clock(seconds))
        print(game.position.legal_moves().index(move), flush=True)


if __name__ == "__main__":
    # On CPU time, a busy machine favours neither side.
    with patch("gridgames.engine.clock.monotonic", process_time):
        main()
