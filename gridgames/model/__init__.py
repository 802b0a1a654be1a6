"""The model: one rules engine for every game, board size and number of players."""

from gridgames.model.board import EMPTY, SYMBOLS, Board, Cell, Line, column_name
from gridgames.model.errors import ColumnFullError, IllegalMoveError, InputError, RulesError
from gridgames.model.game import Game
from gridgames.model.moves import Drop, Move, Place, Pop
from gridgames.model.position import Ending, Outcome, Position
from gridgames.model.rules import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, VARIANTS, Rules

__all__ = [
    "CONNECT_FOUR",
    "EMPTY",
    "POP_OUT",
    "SYMBOLS",
    "TIC_TAC_TOE",
    "VARIANTS",
    "Board",
    "Cell",
    "ColumnFullError",
    "Drop",
    "Ending",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Line",
    "Move",
    "Outcome",
    "Place",
    "Pop",
    "Position",
    "Rules",
    "RulesError",
    "column_name",
]
