"""The coach's jobs for a worker process."""

from dataclasses import dataclass

from gridgames.engine.coach.hints import Hint, explain
from gridgames.engine.coach.review import Judgement, judge, review
from gridgames.engine.processes.jobs import Desk, Job
from gridgames.model import Move


@dataclass(frozen=True)
class FindHint(Job[Hint]):
    """Find the best move, and the reason for it."""

    seconds: float

    def run(self, desk: Desk[Hint]) -> Hint:
        """Return the hint."""
        return explain(self.game, desk.analyst.best(self.game, desk.clock(self.seconds)))


@dataclass(frozen=True)
class ReviewGame(Job[Judgement | None]):
    """Judge every move, allowing `seconds` for each."""

    seconds: float

    def run(self, desk: Desk[Judgement | None]) -> None:
        """Report each judgement. None comes after the last."""
        for judgement in review(desk.analyst, self.game, self.seconds, desk.cancelled):
            desk.report(judgement)


@dataclass(frozen=True)
class JudgeMove(Job[Judgement]):
    """Judge a move that has not been played."""

    move: Move
    seconds: float

    def run(self, desk: Desk[Judgement]) -> Judgement:
        """Return the judgement."""
        values = desk.analyst.compare(self.game, self.move, desk.clock(self.seconds))
        return judge(self.game, *values)
