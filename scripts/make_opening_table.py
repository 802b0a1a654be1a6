"""Remake the scores of the first plies of 7×6 Connect Four, by searching down to the book."""

import math
from pathlib import Path

from gridgames.engine import solver
from gridgames.engine.clock import Clock
from gridgames.engine.solver.bitboard import BitLayout
from gridgames.engine.solver.book import (
    BOOK_PLY,
    EARLY_TABLE,
    LAST_EARLY_PLY,
    Book,
    book_path,
    key_of,
    record,
)
from gridgames.engine.solver.drop_search import Search
from gridgames.model import CONNECT_FOUR, Position

LAYOUT = BitLayout(CONNECT_FOUR)


def key(position: Position) -> int:
    """Return the key that a position and its mirror image are stored under."""
    first, filled = LAYOUT.discs(position, 1)
    return int(min(key_of(first, filled, False), key_of(first, filled, True)))


def early_positions() -> dict[int, Position]:
    """Return one of each mirror pair of unfinished early positions, by key."""
    start = Position.start(CONNECT_FOUR)
    ply = {key(start): start}
    positions = dict(ply)
    for _ in range(LAST_EARLY_PLY):
        children = (parent.play(move) for parent in ply.values() for move in parent.legal_moves())
        ply = {key(child): child for child in children if not child.over}
        positions |= ply
    return positions


def score(search: Search, position: Position) -> int:
    """Return a position's score, by asking for more until the search says no."""
    mine, filled = LAYOUT.discs(position, position.to_move)
    reached = -LAYOUT.cells // 2
    while (bound := search.bound(mine, filled, reached + 1, Clock(math.inf))) > reached:
        reached = bound
    return reached


def main() -> None:
    """Write the table into the package."""
    search = Search(LAYOUT, {BOOK_PLY: Book(book_path())})
    positions = early_positions()
    # Latest first, so that each ply finds the next one's scores in the search's table.
    scores = {key: score(search, position) for key, position in reversed(positions.items())}
    path = Path(solver.__file__).with_name(EARLY_TABLE)
    path.write_bytes(b"".join(record(key, scores[key]) for key in sorted(scores)))
    print(f"Wrote {len(scores):,} positions to {path}")


if __name__ == "__main__":
    main()
