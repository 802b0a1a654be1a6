import pickle
from collections import Counter
from itertools import pairwise, product

from hypothesis import given, settings

from gridgames import Drop, Game, IllegalMoveError, Place, Pop
from tests.helpers import any_game, any_rules


def cells_in_lines(position):
    """The naive line finder: try every start and direction."""
    rules, found = position.rules, {}
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    for row, column, (down, right) in product(range(rules.rows), range(rules.columns), steps):
        cells = [(row + i * down, column + i * right) for i in range(rules.line)]
        if all(0 <= r < rules.rows and 0 <= c < rules.columns for r, c in cells):
            owner, *others = {position[cell] for cell in cells}
            if owner and not others:
                found.setdefault(owner, set()).update(cells)
    return found


@settings(max_examples=150)
@given(any_game(any_rules(largest=7)))
def test_outcomes_match_a_naive_referee(game):
    rules, seen = game.rules, Counter([(game.positions[0].board, game.first)])
    for before, after in pairwise(game.positions):
        seen[after.board, after.to_move] += 1
        lines = cells_in_lines(after)
        turn_order = [(before.to_move - 1 + i) % rules.players + 1 for i in range(rules.players)]
        winner = next((player for player in turn_order if player in lines), None)
        full = "_" not in "".join(after.rows())
        assert after.to_move == turn_order[1]
        assert after.winner == winner
        assert after.over == bool(winner or full or seen[after.board, after.to_move] == 3)
        assert not winner or after.outcome.cells == lines[winner]


@given(any_game())
def test_exactly_the_listed_moves_can_be_played(game):
    position, rules, playable = game.position, game.rules, set()
    columns = range(-1, rules.columns + 1)
    places = [Place(row, column) for row in range(-1, rules.rows + 1) for column in columns]
    for move in [*map(Drop, columns), *map(Pop, columns), *places]:
        try:
            after = position.play(move)
        except IllegalMoveError:
            continue
        playable.add(move)
        gained = sum(c.count(0) for c in position.board) - sum(c.count(0) for c in after.board)
        assert gained == (-1 if isinstance(move, Pop) else 1)
        assert not rules.gravity or all(0 not in column.lstrip(b"\0") for column in after.board)
    assert playable == set(position.legal_moves())


@given(any_game())
def test_undo_redo_and_pickling_keep_the_game(game):
    end, moves = game.position, game.played
    for _ in moves:
        game.undo()
    assert game.position == Game(game.rules, first=game.first).position
    for _ in moves:
        game.redo()
    assert game.position == end == pickle.loads(pickle.dumps(game)).position
    game.go_to(len(moves) // 2)
    for move in moves[game.cursor :]:
        game.play(move)
    assert (game.position, game.moves) == (end, moves)
