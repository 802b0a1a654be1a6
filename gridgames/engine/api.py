"""Analysis for scripts and bots, in their own process."""

from gridgames.engine.values import Analysis
from gridgames.model import Game, Position


def analyze(subject: Game | Position, seconds: float = 1.0) -> Analysis:
    """Value every legal move, taking at most about `seconds`.

    A position alone has no past, so only a game lets the search count earlier repetitions.
    """
    # Late, so that `import gridgames` stays quick.
    from gridgames.engine.analysis import Analyst
    from gridgames.engine.clock import Clock

    game = subject if isinstance(subject, Game) else Game.starting_at(subject)
    return Analyst(game.rules).analyze(game, Clock(seconds))
