"""Exact play: a solver for dropping games, and a prover of wins at Pop Out."""

from gridgames.engine.solver import book, drop_search, popout_search
from gridgames.engine.solver.book import book_path
from gridgames.engine.solver.popout import PopOutProver
from gridgames.engine.solver.solver import Solver

COMPILED = book.COMPILED and drop_search.COMPILED and popout_search.COMPILED

__all__ = ["COMPILED", "PopOutProver", "Solver", "book_path"]
