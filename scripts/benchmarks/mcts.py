"""The expert level against OpenSpiel's Monte Carlo tree search, at equal CPU time."""

from collections.abc import Iterator
from importlib.util import find_spec
from time import process_time

from benchmarks.figure import Figure
from benchmarks.match import computer, play, random_openings
from gridgames.model import Game, Move, Place, Rules

SECONDS = 0.1
# The rules, OpenSpiel's name for them, the number of games and the target.
MATCHES = {
    "9×7 Connect Four": (Rules("connect4", 7, 9, 4), "connect_four(rows=7,columns=9)", 100, 0.97),
    "9×9 five in a row": (Rules("tictactoe", 9, 9, 5), "mnk(m=9,n=9,k=5)", 60, 0.7),
}


def run() -> Iterator[Figure]:
    """Play both matches."""
    if not find_spec("pyspiel"):
        yield Figure("Expert against OpenSpiel's MCTS", "skipped: install the `peers` extra")
        return
    for title, (rules, their_name, games, target) in MATCHES.items():
        with computer("expert", SECONDS) as ours:
            record = play(random_openings(rules, 2), ours, TreeSearch(their_name).choose, games)
        name = f"Expert against OpenSpiel's MCTS, {title}, {SECONDS} s a move each"
        yield record.figure(name, target)


class TreeSearch:
    """OpenSpiel's bot. It has no CPU clock, so its last pace sets its simulations."""

    def __init__(self, name: str) -> None:
        """Load one of OpenSpiel's games."""
        import pyspiel

        self._spiel = pyspiel
        self._game = pyspiel.load_game(name)
        self._simulations = 10_000

    def choose(self, game: Game, seed: int) -> Move:
        """Return the bot's move."""
        state = self._game.new_initial_state()
        for move in game.played:
            state.apply_action(_action(game.rules, move))
        moves = {_action(game.rules, move): move for move in game.position.legal_moves()}
        if set(moves) != set(state.legal_actions()):
            raise RuntimeError(f"OpenSpiel disagrees about this position:\n{game.position}")
        bot = self._spiel.MCTSBot(
            self._game,
            self._spiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed // 2),
            uct_c=2**0.5,
            max_simulations=self._simulations,
            max_memory_mb=1000,
            solve=True,
            seed=seed // 2,
            verbose=False,
        )
        start = process_time()
        root = bot.mcts_search(state)
        if root.explore_count == self._simulations:  # It stops sooner if it solves the position.
            self._simulations = round(self._simulations * SECONDS / (process_time() - start))
        return moves[root.best_child().action]


def _action(rules: Rules, move: Move) -> int:
    """Return OpenSpiel's number for a move."""
    return move.row * rules.columns + move.column if isinstance(move, Place) else move.column
