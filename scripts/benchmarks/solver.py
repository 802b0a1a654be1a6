"""The exact solver beside BitBully: CPU time on one thread, with no book and an empty table."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random
from time import process_time
from typing import TypeVar
from unittest.mock import patch

from benchmarks.figure import Figure
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.solver import PopOutProver, Solver
from gridgames.engine.values import MoveValue
from gridgames.model import CONNECT_FOUR, POP_OUT, Drop, Game, Move, Position, Rules

T = TypeVar("T")
Case = tuple[list[int], int]
"""The columns played, and the score for the player to move."""

SHARE_OF_PEER = 0.6
SAMPLES = {"L2_R2": 400, "L1_R2": 150, "L1_R3": 15}
PONS_SETS = ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3")
SMALL_BOARDS = {(4, 4): "draw", (5, 4): "draw", (5, 5): "draw", (6, 4): "loss in 24"}


def run(pons: Path | None) -> Iterator[Figure]:
    """Measure the solver. Pons's sets are used if their folder is given."""
    yield from small_boards()
    yield wide_board_wins()
    yield two_word_proofs()
    yield slowest_expert_reply()
    yield slowest_pop_out_reply()
    if not find_spec("bitbully"):
        yield Figure("Solver beside BitBully", "skipped: install the `peers` extra")
        return
    yield all_columns()
    if pons is None:
        yield Figure("Solver on Pons's sets", "skipped: their folder was not given")
        return
    for name, size in SAMPLES.items():
        yield race(name, read_set(pons, name)[:size])


def check_all(pons: Path) -> Iterator[Figure]:
    """Score all 6,000 of Pons's positions, by search alone and with the book."""
    for book in (False, True):
        solver = Solver(CONNECT_FOUR, book=book)
        for name in PONS_SETS:
            cases, start = read_set(pons, name), process_time()
            right = sum(solver.score(after(moves), unlimited()) == score for moves, score in cases)
            yield Figure(
                f"Exact scores on {name}, {'with' if book else 'without'} the book",
                f"{right:,} in {process_time() - start:.1f} s",
                f"{len(cases):,}",
                right == len(cases),
            )


def race(name: str, cases: Sequence[Case]) -> Figure:
    """Score positions in turn with BitBully, which gets the faster of its two drivers."""
    from bitbully.bitbully_core import BitBullyCore

    peer = BitBullyCore()
    ours, theirs, agreed = 0.0, [0.0, 0.0], True
    for moves, score in cases:
        solver = Solver(CONNECT_FOUR, book=False)
        answer, seconds = timed(partial(solver.score, after(moves), unlimited()))
        ours, agreed = ours + seconds, agreed and answer == score
        for index, driver in enumerate((partial(peer.mtdf, first_guess=0), peer.nullWindow)):
            peer.resetTranspositionTable()
            theirs[index] += timed(partial(driver, peer_board(moves)))[1]
    return compared(f"Scoring {name}", len(cases), ours, min(theirs), agreed)


def all_columns(count: int = 100) -> Figure:
    """Find the best move and value every column, as `analyze` does, after 12 random plies."""
    from bitbully.bitbully_core import BitBullyCore

    peer, random = BitBullyCore(), Random(12)
    ours, theirs, agreed = 0.0, 0.0, True
    for _ in range(count):
        game = quiet_game(CONNECT_FOUR, 12, random)
        solver = Solver(CONNECT_FOUR, book=False)
        values, seconds = timed(partial(value_all, solver, game.position))
        ours += seconds
        peer.resetTranspositionTable()
        scores, seconds = timed(partial(peer.scoreMoves, peer_board(columns_of(game))))
        theirs += seconds
        agreed &= all(v and score_at_ply_12(v) == scores[v.move.column] for v in values)
    return compared("Valuing all columns at ply 12", count, ours, theirs, agreed)


def small_boards() -> Iterator[Figure]:
    """Solve the boards whose values are published."""
    for (columns, rows), known in SMALL_BOARDS.items():
        rules = Rules.of("connect4", columns=columns, rows=rows)
        best, seconds = timed(partial(Solver(rules).best, Position.start(rules), unlimited()))
        found = f"{best.result} in {best.plies}" if best and best.plies else best and best.result
        name = f"First player's result on {columns}×{rows}"
        yield Figure(name, f"{found} ({seconds * 1000:.1f} ms)", known, found == known)


def wide_board_wins(count: int = 100) -> Figure:
    """Time the deepest wins within 14 plies, which take 13, in random 9×5 openings."""
    rules, random = Rules.of("connect4", columns=9, rows=5), Random(95)
    times: list[float] = []
    while len(times) < count:
        position = quiet_game(rules, random.randint(4, 16), random).position
        # A limit on turns, and not on time, so that slow proofs are not left out of the sample.
        solve = partial(Solver(rules).quick_win, position, unlimited(), within=14)
        win, seconds = timed(solve)
        if win and win.plies == 13:
            times.append(seconds)
    name = f"Slowest of {count} wins in 13 plies on 9×5"
    return Figure(name, f"{max(times) * 1000:.1f} ms", "2,000 ms", max(times) <= 2)


def two_word_proofs(count: int = 60) -> Figure:
    """Count the wins and losses on 10×6 that an analyst proves in a second of CPU time."""
    games = list(islice(long_proofs(Rules.of("connect4", columns=10, rows=6)), count))
    with patch("gridgames.engine.clock.monotonic", process_time):
        proven = sum(Analyst(game.rules).best(game, Clock(1)).proven for game in games)
    name = "Wins and losses of 14 to 28 plies on 10×6, proven in a second"
    return Figure(name, f"{proven} of {count}", "95%", proven >= 0.95 * count)


def long_proofs(rules: Rules) -> Iterator[Game]:
    """Yield random games that end in 14 to 28 more plies, however long that takes to prove."""
    random = Random(106)
    while True:
        game, solver = quiet_game(rules, random.randint(16, 28), random), Solver(rules)
        if win := solver.quick_win(game.position, unlimited(), within=27):
            plies = win.plies or 0
        else:
            plies = 0
            for move in quiet_moves(game.position):
                if not (win := solver.quick_win(game.after(move), unlimited(), within=27)):
                    plies = 0
                    break
                plies = max(plies, 1 + (win.plies or 0))
        if plies >= 14:
            yield game


def slowest_expert_reply(count: int = 600) -> Figure:
    """Time the best move with the book and a new solver, at the plies around the book's end."""
    random = Random(76)
    positions = [quiet_game(CONNECT_FOUR, 8 + n % 8, random).position for n in range(count)]
    worst = max(timed(partial(Solver(CONNECT_FOUR).best, p, unlimited()))[1] for p in positions)
    name = f"Slowest of {count} perfect moves at plies 8–15"
    return Figure(name, f"{worst * 1000:.1f} ms", "1,000 ms", worst <= 1)


def slowest_pop_out_reply(count: int = 100) -> Figure:
    """Follow the Pop Out proof against random defences that do not lose at once if they can."""
    random, worst, wins = Random(21), 0.0, 0
    for _ in range(count):
        game = Game(POP_OUT)
        while not game.position.over:
            win, seconds = timed(partial(PopOutProver(POP_OUT).win, game, Clock(5)))
            worst = max(worst, seconds)
            if win is None:
                break
            game.play(win.move)
            if moves := quiet_moves(game.position) or game.position.legal_moves():
                game.play(random.choice(moves))
        wins += game.position.winner == 1
    return Figure(
        f"Pop Out proof against {count} random defences",
        f"{wins} wins, slowest reply {worst * 1000:.1f} ms",
        f"{count} wins, 500 ms",
        wins == count and worst <= 0.5,
    )


def compared(name: str, count: int, ours: float, theirs: float, agreed: bool) -> Figure:
    """Report two total times as means and a ratio. A wrong score fails the row."""
    measured = f"{ours / theirs:.2f}× ({ours / count * 1000:.1f} ms to {theirs / count * 1000:.1f})"
    return Figure(
        f"{name}, CPU time beside BitBully ({count:,} positions)",
        measured if agreed else f"{measured}, with wrong scores",
        f"{SHARE_OF_PEER}×",
        agreed and ours <= SHARE_OF_PEER * theirs,
    )


def value_all(solver: Solver, position: Position) -> list[MoveValue | None]:
    """Prove the best move first, and then the others."""
    solver.best(position, unlimited())
    return [solver.value(position, move, unlimited()) for move in position.legal_moves()]


def score_at_ply_12(value: MoveValue) -> int:
    """Return the value of the thirteenth move as Pons's score."""
    return int(value.worth) * ((32 - value.plies) // 2) if value.plies else 0


def read_set(pons: Path, name: str) -> list[Case]:
    """Read one of Pons's files."""
    lines = (pons / f"Test_{name}").read_text(encoding="ascii").splitlines()
    return [([int(c) - 1 for c in moves], int(score)) for moves, score in map(str.split, lines)]


def after(columns: list[int]) -> Position:
    """Return the 7×6 position after some drops."""
    return Game(CONNECT_FOUR, map(Drop, columns)).position


def columns_of(game: Game) -> list[int]:
    """Return the columns that were played."""
    return [move.column for move in game.played]


def peer_board(columns: list[int]) -> object:
    """Return BitBully's board after some drops."""
    from bitbully.bitbully_core import BoardCore

    board = BoardCore()
    board.setBoard(columns)
    return board


def quiet_moves(position: Position) -> list[Move]:
    """List the moves that neither end the game nor let it be won at once."""
    children = {move: position.play(move) for move in position.legal_moves()}
    return [
        move
        for move, child in children.items()
        if not child.over and not any(child.play(reply).winner for reply in child.legal_moves())
    ]


def quiet_game(rules: Rules, plies: int, random: Random) -> Game:
    """Play quiet moves at random, starting again when there are none."""
    game = Game(rules)
    while game.cursor < plies:
        if moves := quiet_moves(game.position):
            game.play(random.choice(moves))
        else:
            game.go_to(0)
    return game


def unlimited() -> Clock:
    """Return a clock that never runs out."""
    return Clock(math.inf)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Return the answer of some work, and the CPU seconds that it took."""
    start = process_time()
    return work(), process_time() - start
