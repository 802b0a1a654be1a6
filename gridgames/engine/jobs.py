"""The jobs that a worker process can be asked to do."""

from collections.abc import Callable
from random import Random

from gridgames.engine.analysis import Analyst
from gridgames.engine.clock import Clock
from gridgames.engine.hints import Hint, explain
from gridgames.engine.levels import choose_move
from gridgames.engine.review import Judgement, judge, review
from gridgames.engine.values import Analysis
from gridgames.model import Game, Move, Rules


class Jobs:
    """Each public method is a job. Answers that come before the last go to `report`."""

    def __init__(self, cancelled: Callable[[], bool]) -> None:
        """Stop any job early once `cancelled` returns True."""
        self.report: Callable[[object], None] = lambda answer: None
        self._cancelled = cancelled
        self._analysts: dict[Rules, Analyst] = {}

    def _analyst(self, game: Game) -> Analyst:
        """Return the analyst for a game. Only the latest is kept, since its tables are large."""
        if game.rules not in self._analysts:
            self._analysts.clear()
            self._analysts[game.rules] = Analyst(game.rules)
        return self._analysts[game.rules]

    def move(self, game: Game, level: str, seed: int, seconds: float) -> Move:
        """Choose a computer player's move."""
        clock = Clock(seconds, self._cancelled)
        return choose_move(self._analyst(game), game, level, Random(seed), clock)

    def hint(self, game: Game, seconds: float) -> Hint:
        """Find the best move, and the reason for it."""
        clock = Clock(seconds, self._cancelled)
        return explain(game, self._analyst(game).best(game, clock))

    def analysis(self, game: Game, seconds: float) -> Analysis:
        """Value every legal move."""
        clock = Clock(seconds, self._cancelled)
        return self._analyst(game).analyze(game, clock, self.report)

    def review(self, game: Game, seconds: float) -> None:
        """Report a judgement of every move."""
        for judgement in review(self._analyst(game), game, seconds, self._cancelled):
            self.report(judgement)

    def attempt(self, game: Game, move: Move, seconds: float) -> Judgement:
        """Judge a move that has not been played."""
        clock = Clock(seconds, self._cancelled)
        return judge(game, *self._analyst(game).compare(game, move, clock))
