"""Published counts of positions and games, which almost any slip in the rules would change."""

from collections import Counter
from functools import cache

import pytest

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Drop, Position, Rules


def plies(rules):
    layer = {Position.start(rules)}
    while layer:
        yield layer
        layer = {position.play(move) for position in layer for move in position.legal_moves()}


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        (CONNECT_FOUR, [1, 7, 49, 238, 1120, 4263, 16422, 54859]),
        (POP_OUT, [1, 7, 49, 245, 1177, 4606, 18144, 62090]),
    ],
)
def test_positions_after_each_ply(rules, counts):
    assert [len(layer) for _, layer in zip(counts, plies(rules), strict=False)] == counts


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (TIC_TAC_TOE, 5478),
        (Rules.of("connect4", columns=4, rows=3), 12031),
        (Rules.of("connect4", columns=4, rows=4), 161029),
    ],
)
def test_all_positions(rules, count):
    assert sum(map(len, plies(rules))) == count


def test_all_ways_to_fill_three_by_three():
    # A line of 4 does not fit this board, so the rules refuse it and the moves are used bare.
    layer, total = {(bytes(3),) * 3}, 0
    for ply in range(10):
        total, player = total + len(layer), ply % 2 + 1
        layer = {m.apply(board, player)[0] for board in layer for m in Drop.legal(board, player)}
    assert total == 869


def test_all_games_of_tic_tac_toe():
    @cache
    def winners(position):
        if position.over:
            return Counter([position.winner])
        return sum((winners(position.play(move)) for move in position.legal_moves()), Counter())

    games = winners(Position.start(TIC_TAC_TOE))
    assert (games.total(), games[1], games[2]) == (255168, 131184, 77904)
