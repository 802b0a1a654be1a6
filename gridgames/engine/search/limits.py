"""The scale of the search's scores, and the bounds that its parts share."""

from gridgames.model.rules import PLAYERS, SIDES

WIN = 1_000_000
"""The score of a game that is won now. Each ply until the win takes one off."""

PROVEN = WIN - 1_000
"""No estimate reaches this score."""

ODDS = 1_000
"""The score of a two-player position whose odds of being won are e to 1."""

WHOLE = 16  # Features are counted in sixteenths, so that whole numbers are exact enough.

NO_MOVE = -1
NO, YES, UNKNOWN = 0, 1, 2  # The prover's answers.

# The shapes of a window. A row is even if it has an even number of rows above it.
UPRIGHT, SLANTED, EVEN_ROW, ODD_ROW = SHAPES = range(4)

SEATS = PLAYERS[-1] + 1  # Players count from 1, and seat 0 stands for nobody.
MAX_PLY = 100
MAX_MOVES = SIDES[-1] * SIDES[-1]
MOVE_STACK = (MAX_PLY + 2) * MAX_MOVES
