"""The scale of the search's scores, and the sizes of its arrays.

Compiled, each array is a C array of fixed size, so the .pxd files repeat these sizes. A size
that differs between the two raises an error as soon as the array is filled.
"""

WIN = 1_000_000
"""The score of a game that is won now. Each ply until the win takes one off."""

PROVEN = WIN - 1_000
"""No estimate reaches this score."""

NO_MOVE = -1
NO, YES, UNKNOWN = 0, 1, 2  # The prover's answers.

MAX_SIDE = 50
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_MOVES = MAX_CELLS + MAX_SIDE
SEATS = 9  # Players count from 1, and seat 0 stands for nobody.
MAX_WINDOWS = 9_600  # A line of 3 on the largest board has 9,408.
MAX_CROSSINGS = 101_000  # The cells of all windows together; a line of 22 has the most.
MAX_PLY = 100
MOVE_STACK = (MAX_PLY + 2) * MAX_MOVES
TABLE_SLOTS = 1 << 19


def padded(values: list[int], size: int) -> list[int]:
    """Return the values, followed by enough zeros to fill an array."""
    return values + zeros(size - len(values))


def zeros(size: int) -> list[int]:
    """Return the contents of an empty array."""
    return [0] * size
