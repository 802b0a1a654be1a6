"""The search against a separate minimax, and its record against the search."""

import inspect
import re
from dataclasses import replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, Position, Rules, read_moves
from gridgames.engine.minimax import limits, minimax
from gridgames.engine.minimax.estimate import estimate, open_lines
from gridgames.engine.minimax.limits import TooLargeError, finish, record_search
from gridgames.engine.minimax.plan import Order, SearchPlan
from gridgames.engine.minimax.record import Bound
from gridgames.model.board import DIRECTIONS
from tests.helpers import ROOT, any_game, any_rules

SMALL_GAMES = any_game(any_rules(largest=4, most_players=2), longest=12)


def true_value(position, depth):
    if position.over or not depth:
        return minimax.score(position)
    values = [true_value(position.play(move), depth - 1) for move in position.legal_moves()]
    return max(values) if position.to_move == 1 else min(values)


def walk(node):
    yield node
    for child in node.children() if node.start is not None else ():
        yield from walk(child)


def test_the_manual_prints_the_search_as_it_is():
    printed = re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/tree.md").read_text("utf-8"))
    source = inspect.getsource(minimax)
    assert source[source.index("MAX = 1") :] == printed[0]


def test_tic_tac_toe_has_the_textbook_counts():
    start = Position.start(TIC_TAC_TOE)
    record = finish(record_search(SearchPlan(start, 9)))
    assert (record.visited, record.root().value) == (18_297, 0)
    assert finish(limits.whole_tree(start, 9)) == (9, 549_946)
    steps = SearchPlan(start, 9, pruning=False).steps()
    assert sum(step.kind in ("enter", "leaf") for step in steps) == 549_946


@settings(max_examples=60)
@given(SMALL_GAMES, st.integers(0, 3), st.booleans(), st.sampled_from(Order))
def test_every_node_says_only_what_is_true(game, depth, pruning, order):
    record = finish(record_search(SearchPlan(game.position, depth, pruning, order)))
    root = record.root()
    nodes = list(walk(root))
    visited = [node for node in nodes if node.start is not None]
    assert (len(visited), len(nodes) - len(visited)) == (record.visited, record.skipped)
    for node in visited:
        truth = true_value(node.position, node.depth)
        low = -inf if node.bound is Bound.AT_MOST else node.value
        high = inf if node.bound is Bound.AT_LEAST else node.value
        assert low <= truth <= high
        assert root.at_step(node.start).path == root.at_step(node.end).path == node.path
    line = [root, *root.best_line()]
    assert line[-1].is_leaf
    assert {(node.value, node.bound) for node in line} == {(root.value, Bound.EXACT)}
    if not pruning:
        assert finish(limits.whole_tree(game.position, depth)) == (depth, record.visited)


@given(any_game(any_rules(most_players=2)))
def test_the_estimate_counts_open_lines_and_is_never_a_win(game):
    position, rules = game.position, game.rules
    cells = {(row, column) for row in range(rules.rows) for column in range(rules.columns)}
    for player in (1, 2):
        usable = {cell for cell in cells if position[cell] != 3 - player}
        assert open_lines(position, player) == sum(
            all((row + n * down, column + n * right) in usable for n in range(rules.line))
            for row, column in cells
            for down, right in DIRECTIONS
        )
    assert -1 < estimate(position) < 1


def test_a_huge_lead_stays_below_a_win():
    rules = Rules.of("tictactoe", rows=50, columns=50, line=20)
    assert estimate(read_moves("25 25, 0 0, 20 27", rules).position) == 0.99
    assert estimate(read_moves("25 25, 0 0, 20 27", rules, 2).position) == -0.99


@pytest.mark.parametrize(
    ("rules", "moves", "first"),
    [(TIC_TAC_TOE, "", "1 1, 0 1, 1 0"), (POP_OUT, "d a", "D, pop D, C")],
)
def test_centre_first(rules, moves, first):
    assert ", ".join(map(str, Order.CENTRE.moves(read_moves(moves, rules).position)[:3])) == first


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "MOST_POSITIONS", 3000)
    monkeypatch.setattr(limits, "MOST_ON_TRIAL", 2500)


@pytest.mark.parametrize("rules", [CONNECT_FOUR, POP_OUT])
@pytest.mark.parametrize(("pruning", "fitting"), [(False, 4), (True, 5)])
@pytest.mark.parametrize("depth", [9, 5000])
def test_a_refusal_names_the_deepest_search_that_fits(low_limits, rules, pruning, fitting, depth):
    plan = SearchPlan(read_moves("", rules).position, depth, pruning, Order.CENTRE)
    if rules.pops and not pruning:
        fitting -= 1
    with pytest.raises(TooLargeError, match=f"3,000 positions.*Depth {fitting} fits"):
        finish(record_search(plan))
    assert finish(record_search(replace(plan, depth=fitting))).visited <= 3000
    assert finish(limits.record_if_it_fits(replace(plan, depth=fitting + 1))) is None


def test_a_game_too_long_for_pythons_stack_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_POSITIONS", 100)
    monkeypatch.setattr(limits, "MOST_ON_TRIAL", 40_000)
    position = Position.start(Rules.of("connect4", rows=49, columns=50, line=50))
    with pytest.raises(TooLargeError, match="depth 30 with pruning"):
        finish(record_search(SearchPlan(position, 2450)))


def test_a_search_without_pruning_is_refused_before_it_starts():
    work = record_search(SearchPlan(Position.start(CONNECT_FOUR), 8, pruning=False))
    progress = []
    with pytest.raises(TooLargeError, match="Depth 7 fits"):
        progress.extend(work)
    assert not any(progress)
    assert len(progress) < limits.MOST_POSITIONS / 10


def test_progress_only_grows():
    work = record_search(SearchPlan(Position.start(TIC_TAC_TOE), 4))
    shares = [record.share_done for record in work if record][:-1]
    assert [round(share, 9) for share in shares] == sorted(round(share, 9) for share in shares)
    assert shares[0] == 0
    assert 0.9 < shares[-1] <= 1
