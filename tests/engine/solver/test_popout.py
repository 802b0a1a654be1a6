import json
from functools import cache
from random import Random

import pytest

from gridgames.engine.solver.bitboard import BitLayout
from gridgames.engine.solver.popout import TABLE
from gridgames.model import CONNECT_FOUR, POP_OUT, Drop, Ending, Game, Pop, Rules
from tests.engine.solver.oracles import ample, quiet_game, stopping_after


def board(columns, rows, line=4):
    return Rules.of("popout", columns=columns, rows=rows, line=line)


def played(rules, moves):
    return Game(
        rules, [(Pop if m[0] == "-" else Drop)(ord(m[-1]) - ord("A")) for m in moves.split()]
    )


def wins_now(position):
    return any(position.play(move).winner == position.to_move for move in position.legal_moves())


def can_force(game, turns):
    """Whether drops and one last move of any kind win within `turns` more turns, given the past."""
    return wins_now(game.position) or (
        turns > 0 and any(forces(game, move, turns) for move in Drop.legal(game.position.board, 0))
    )


def forces(game, move, turns):
    attacker, cursor = game.position.to_move, game.cursor
    game.play(move)
    won = not game.position.over
    for reply in game.position.legal_moves():
        game.play(reply)
        end = game.position
        won = end.winner == attacker if end.over else can_force(game, turns - 1)
        game.undo()
        if not won:
            break
    game.go_to(cursor)
    return won


def beats_every_defence(prover, game):
    """Follow the prover to the end of every line, with the game judging repetition."""
    attacker, cursor = game.position.to_move, game.cursor
    win = prover.win(game, ample())
    if win is None:
        return False
    game.play(win.move)
    won = game.position.winner == attacker
    for reply in game.position.legal_moves():
        game.play(reply)
        end = game.position
        won = end.winner == attacker if end.over else beats_every_defence(prover, game)
        game.undo()
        if not won:
            break
    game.go_to(cursor)
    return won


@cache
def solved(rules):
    """Return the plies that each won position needs, working back from the ends through cycles."""
    children, waiting = {}, [Game(rules, first=first).position for first in (1, 2)]
    while waiting:
        position = waiting.pop()
        if position not in children:
            children[position] = [position.play(move) for move in position.legal_moves()]
            waiting += children[position]
    plies = {position: (position.winner, 0) for position in children if position.winner}
    undecided = {position for position in children if not position.over}
    while True:
        decided = {}
        for position in undecided:
            ends = [plies.get(child, (None, 0)) for child in children[position]]
            if wins := [length for winner, length in ends if winner == position.to_move]:
                decided[position] = position.to_move, min(wins) + 1
            elif all(winner for winner, _ in ends):
                decided[position] = ends[0][0], max(length for _, length in ends) + 1
        if not decided:
            return plies
        plies |= decided
        undecided -= decided.keys()


def test_fits_two_player_pop_out_of_64_bits(exact):
    assert exact.PopOutProver.fits(POP_OUT)
    for rules in (CONNECT_FOUR, board(9, 7), Rules.of("popout", players=3)):
        assert not exact.PopOutProver.fits(rules)
        with pytest.raises(ValueError, match="cannot play"):
            exact.PopOutProver(rules)


def test_every_claim_on_3_by_3_is_a_true_win(exact):
    rules, random = board(3, 3, 3), Random(1)
    truth, prover, lengths = solved(rules), exact.PopOutProver(rules), set()
    for _ in range(60):
        game = Game(rules, first=random.choice([1, 2]))
        while not game.position.over:
            if win := prover.win(game, ample()):
                winner, plies = truth[game.position.play(win.move)]
                assert winner == game.position.to_move
                assert win.plies in (None, plies + 1)
                assert beats_every_defence(prover, game)
                lengths.add(win.plies)
            game.play(random.choice(game.position.legal_moves()))
        assert prover.win(game, ample()) is None
    assert lengths == {1, 3, None}


@pytest.mark.parametrize(
    ("columns", "rows", "line", "plies"),
    [(4, 3, 3, 5), (4, 4, 4, 22), (5, 5, 5, 40), (7, 6, 4, 16), (8, 7, 4, 27), (3, 20, 3, 9)],
)
def test_finds_exactly_the_short_wins_that_brute_force_does(exact, columns, rows, line, plies):
    rules, random, found = board(columns, rows, line), Random(plies), []
    layout = BitLayout(rules)
    search = exact.popout_search.PopOutSearch(layout, frozenset())
    for _ in range(15):
        game = quiet_game(rules, plies, random)
        cell = search.winning_drop(*layout.discs(game.position, game.position.to_move), 2, ample())
        assert bool(cell) == can_force(game, 2)
        assert not cell or forces(game, Drop(layout.column_of(cell)), 2)
        found.append(bool(cell))
    assert set(found) == {True, False}


def test_wins_with_a_pop_that_gives_both_players_a_line(exact):
    game = played(board(3, 4, 3), "B A C -A -C C A A C C -B B A A B B")
    win = exact.PopOutProver(game.rules).win(game, ample())
    assert (win.move, win.plies) == (Pop(0), 1)


@pytest.mark.parametrize(
    ("past", "column"), [("B B A A -A -A -B -B", 2), ("C C D D -D -D -C -C", 1)]
)
def test_avoids_a_line_that_the_past_makes_a_draw(exact, past, column):
    rules = board(4, 4, 3)
    prover, game = exact.PopOutProver(rules), played(rules, past)
    # The same prover first learns that the empty board is won, with no past in the way.
    assert beats_every_defence(prover, Game(rules))
    assert game.position == Game(rules).position
    assert prover.win(game, ample()).move == Drop(column)
    assert beats_every_defence(prover, game)


def test_leaves_the_table_when_its_move_would_allow_a_repetition(exact):
    game = played(POP_OUT, "D D A A -A -A -D -D")
    assert exact.PopOutProver(POP_OUT).win(game, stopping_after(3)) is None
    game.play(Drop(3))
    assert game.after(Drop(3)).outcome.reason is Ending.REPETITION


def test_gives_up_when_the_clock_runs_out(exact):
    assert exact.PopOutProver(POP_OUT, table=False).win(Game(POP_OUT), stopping_after(3)) is None


def test_proves_the_published_first_move_without_the_table(compiled):
    win = compiled.PopOutProver(POP_OUT, table=False).win(Game(POP_OUT), ample())
    assert (win.move, win.result, win.plies) == (Drop(3), "win", None)


def test_the_table_holds_what_the_search_finds(compiled):
    random, table = Random(2), json.loads(TABLE.read_text(encoding="utf-8"))
    quick, slow = compiled.PopOutProver(POP_OUT), compiled.PopOutProver(POP_OUT, table=False)
    for _ in range(4):
        game = Game(POP_OUT)
        while quick.name(game.position) in table:
            win = quick.win(game, stopping_after(0))
            assert win == slow.win(game, ample())
            game.play(win.move)
            game.play(random.choice(game.position.legal_moves()))
        assert game.cursor >= 4
    assert quick.nodes == 0


@pytest.mark.parametrize("first", [1, 2])
def test_the_first_player_wins_within_21_plies(exact, first):
    random, prover = Random(first), exact.PopOutProver(POP_OUT)
    for _ in range(30 if exact.COMPILED else 2):
        game = Game(POP_OUT, first=first)
        while not game.position.over:
            game.play(prover.win(game, ample()).move)
            replies = game.position.legal_moves()
            stubborn = [move for move in replies if not wins_now(game.after(move))]
            if replies:
                game.play(random.choice(stubborn or replies))
        assert game.position.winner == first
        assert game.cursor <= 21
