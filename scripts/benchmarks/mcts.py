"""The expert level against OpenSpiel's Monte Carlo tree search, at equal time."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.figure import Figure
from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.levels import choose_move
from gridgames.model import Game, Move, Place, Rules
from gridgames.model.setup import Level

SECONDS = 0.1
GAMES = 60
OPENING_PLIES = 2
TARGET = 0.7
MATCHES = {
    "9×7 Connect Four": (Rules.of("connect4", rows=7, columns=9), "connect_four(rows=7,columns=9)"),
    "9×9 five in a row": (Rules.of("tictactoe", rows=9, columns=9, line=5), "mnk(m=9,n=9,k=5)"),
}


def run() -> Iterator[Figure]:
    """Play both matches."""
    for title, (rules, their_name) in MATCHES.items():
        name = f"Expert against OpenSpiel's MCTS, {title}, {SECONDS} s a move each"
        try:
            results = Counter(_play(rules, their_name, number) for number in range(GAMES))
        except ModuleNotFoundError:
            yield Figure(name, "not run: open_spiel is not installed", f"at least {TARGET:.0%}")
            continue
        score = (results["won"] + results["drawn"] / 2) / GAMES
        record = ", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost"))
        yield Figure(name, f"{score:.0%} ({record})", f"at least {TARGET:.0%}", score >= TARGET)


def _play(rules: Rules, their_name: str, number: int) -> str:
    """Play one game for the expert. Each random opening is played twice, once from each side."""
    import pyspiel

    their_game = pyspiel.load_game(their_name)
    bot = pyspiel.MCTSBot(
        their_game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number),
        uct_c=2**0.5,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=number,
        verbose=False,
        max_wall_clock_time=SECONDS,
    )
    game, state = Game(rules), their_game.new_initial_state()
    analyst, chance, expert = Analyst(rules), Random(number // 2), 1 + number % 2
    while not game.position.over:
        moves = {_action(rules, move): move for move in game.position.legal_moves()}
        if game.cursor < OPENING_PLIES:
            move = chance.choice(list(moves.values()))
        elif game.position.to_move == expert:
            move = choose_move(analyst, game, Level.EXPERT, chance, Clock(SECONDS))
        else:
            move = moves[bot.step(state)]
        game.play(move)
        state.apply_action(_action(rules, move))
        if state.is_terminal() != game.position.over:
            raise RuntimeError(f"OpenSpiel disagrees about the end of this game:\n{game.position}")
    winner = game.position.winner
    return "drawn" if winner is None else "won" if winner == expert else "lost"


def _action(rules: Rules, move: Move) -> int:
    """Return OpenSpiel's number for a move."""
    return move.row * rules.columns + move.column if isinstance(move, Place) else move.column
