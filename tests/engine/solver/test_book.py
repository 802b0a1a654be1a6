from random import Random

import pytest

from gridgames.model import CONNECT_FOUR, Drop, Position
from tests.engine.solver.oracles import after, ample, quiet_game


def test_the_book_is_found(exact):
    assert exact.book_path().stat().st_size == 4_200_899 * 5


@pytest.mark.parametrize("first", [1, 2])
def test_published_scores_of_the_first_moves(exact, first):
    solver = exact.Solver(CONNECT_FOUR)
    scores = [-solver.score(after(CONNECT_FOUR, column, first), ample()) for column in "1234567"]
    assert scores == [-2, -1, 0, 1, 0, -1, -2]
    best = solver.best(Position.start(CONNECT_FOUR, first), ample())
    assert (best.move, best.result, best.plies) == (Drop(3), "win", 41)


def test_each_early_score_follows_from_the_next_ply(exact):
    random, solver = Random(1), exact.Solver(CONNECT_FOUR)
    for plies in [*range(12), 7, 7, 7]:
        position = quiet_game(CONNECT_FOUR, plies, random).position
        replies = [solver.score(position.play(move), ample()) for move in position.legal_moves()]
        assert solver.score(position, ample()) == -min(replies)


def test_the_book_agrees_with_the_search(compiled):
    random = Random(2)
    with_book, without = compiled.Solver(CONNECT_FOUR), compiled.Solver(CONNECT_FOUR, book=False)
    for _ in range(40):
        position = quiet_game(CONNECT_FOUR, 12, random).position
        assert with_book.score(position, ample()) == without.score(position, ample())
    assert with_book.nodes * 100 < without.nodes
