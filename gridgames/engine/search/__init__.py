"""The general search, for any board, line and number of players. docs/search.md describes it."""

from gridgames.engine.search.searcher import COMPILED, Searcher
from gridgames.engine.search.study import Study
from gridgames.engine.search.tactics import endings, winning_moves

__all__ = ["COMPILED", "Searcher", "Study", "endings", "winning_moves"]
