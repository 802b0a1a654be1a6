"""A simple guess at who is ahead, for where the search's depth runs out."""

from gridgames.model import EMPTY, SYMBOLS, Position
from gridgames.model.board import DIRECTIONS

LARGEST_LEAD = 99
"""In lines. It keeps every guess below a win."""
_WALL = bytes([255])
# For each player, a table that turns an empty cell or their own piece into 1, and the rest into 0.
_USABLE = {
    player: b"".join(b"1" if owner in (EMPTY, player) else b"0" for owner in range(256))
    for player in range(1, len(SYMBOLS) + 1)
}


def estimate(position: Position) -> float:
    """Return a hundredth for each open line that Player 1 has more than Player 2.

    >>> from gridgames.model import TIC_TAC_TOE, Place
    >>> estimate(Position.start(TIC_TAC_TOE).play(Place(1, 1)))  # 8 lines against 4
    0.04
    """
    lead = open_lines(position, 1) - open_lines(position, 2)
    return max(-LARGEST_LEAD, min(lead, LARGEST_LEAD)) / 100


def open_lines(position: Position, player: int) -> int:
    """Count the places for a winning line that hold no piece of another player.

    The board becomes one number, with a 1 for each cell that the player could use. A bit that
    survives being ANDed with its neighbours in some direction starts an open line.
    """
    usable = int(_WALL.join(position.board).translate(_USABLE[player]), 2)
    height, length, count = position.rules.rows + 1, position.rules.line, 0
    for down, right in DIRECTIONS:
        starts, stride = usable, down + right * height
        for _ in range(length - 1):
            starts &= starts >> stride
        count += starts.bit_count()
    return count
