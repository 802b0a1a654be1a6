"""The coach's state: the hint, the analysis and the review."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gridgames.controller.events import AdviceChanged, Working
from gridgames.model import Game
from gridgames.model.events import Publisher

if TYPE_CHECKING:
    from gridgames.engine.coach.hints import Hint
    from gridgames.engine.coach.review import Judgement
    from gridgames.engine.processes.worker import Worker
    from gridgames.engine.values import Analysis

HINT_SECONDS = 0.8
ANALYSIS_SECONDS = 2.0
REVIEW_SECONDS = 1.0
"""For each move of a game of up to REVIEW_MOVES. A longer game gets less for each."""
REVIEW_MOVES = 60
LEAST_REVIEW_SECONDS = 0.2

# A review has its own process, so that hints and analysis go on beside it.
Purpose = Literal["advice", "review"]


@dataclass
class Review:
    """The judgements of a game's moves by their numbers, filled in from the last move back."""

    total: int
    judgements: "dict[int, Judgement]"

    @property
    def done(self) -> bool:
        """Whether every move has been judged."""
        return len(self.judgements) == self.total

    @property
    def errors(self) -> "list[Judgement]":
        """The mistakes and blunders found so far, in the order of play."""
        return [found for found in reversed(self.judgements.values()) if found.is_error]


class Coach:
    """Holds advice for the position on the board only, and drops it when that changes."""

    def __init__(self, events: Publisher, game: Game) -> None:
        """Advise on `game`, and publish AdviceChanged to `events`."""
        self.analysing = False
        self.analysis: Analysis | None = None
        self.hinting = False
        self.hint: Hint | None = None
        self.review: Review | None = None
        self._events, self._game = events, game
        self._may_analyse = True
        self._workers: dict[Purpose, Worker] = {}

    def _worker(self, purpose: Purpose) -> "Worker":
        """Return the worker for a purpose."""
        from gridgames.engine.processes.worker import Worker  # Late: two people never need it.

        return self._workers.setdefault(purpose, Worker(background=True))

    @property
    def busy(self) -> bool:
        """Whether an answer is awaited."""
        return any(worker.busy for worker in self._workers.values())

    @property
    def shows_analysis(self) -> bool:
        """Whether the analysis is on, and allowed for the game on the board."""
        return self.analysing and self._may_analyse

    def follow(self, game: Game, *, may_analyse: bool = True) -> None:
        """Turn to the position that is now on the board, and forget the advice for the last."""
        self._game, self._may_analyse = game, may_analyse
        self.hinting = False
        self.hint = self.analysis = None
        self._analyse()

    def _analyse(self) -> None:
        """Start the analysis if it is wanted, in place of any other advice being worked out."""
        if self.shows_analysis and not self._game.position.over:
            from gridgames.engine.processes.jobs import Analyse

            self._worker("advice").ask(Analyse(self._game, ANALYSIS_SECONDS), self._take_analysis)
            self._events.publish(Working())
        elif "advice" in self._workers:
            self._workers["advice"].cancel()

    def _announce(self) -> None:
        """Tell the front ends that there is something new, or on its way."""
        self._events.publish(AdviceChanged())
        if self.busy:
            self._events.publish(Working())

    def toggle_analysis(self) -> None:
        """Turn the analysis on or off."""
        self.analysing, self.analysis = not self.analysing, None
        if not self.hinting:
            self._analyse()
        self._announce()

    def _take_analysis(self, analysis: "Analysis") -> None:
        """Show the values so far."""
        self.analysis = analysis
        self._announce()

    def ask_hint(self) -> None:
        """Work out a hint."""
        from gridgames.engine.processes.coach_jobs import FindHint

        self.hinting = True
        self._worker("advice").ask(FindHint(self._game, HINT_SECONDS), self._take_hint)
        self._announce()

    def _take_hint(self, hint: "Hint") -> None:
        """Show the hint, and go back to the analysis that it interrupted."""
        self.hinting, self.hint = False, hint
        self._analyse()
        self._announce()

    def start_review(self, game: Game) -> None:
        """Judge every move of a game, unless that is done or under way."""
        from gridgames.engine.processes.coach_jobs import ReviewGame

        if not self.review:
            total = len(game.moves)
            seconds = max(LEAST_REVIEW_SECONDS, REVIEW_SECONDS * min(1, REVIEW_MOVES / total))
            self.review = Review(total, {})
            self._worker("review").ask(ReviewGame(game, seconds), self._take_judgement)
        self._announce()

    def _take_judgement(self, judgement: "Judgement | None") -> None:
        """Add a move's judgement to the review. None comes after the last."""
        if judgement and self.review:
            self.review.judgements[judgement.number] = judgement
            self._announce()
        else:
            self._worker("review").close()

    def close_review(self) -> None:
        """Drop the review, finished or not."""
        self.review = None
        if "review" in self._workers:
            self._workers["review"].close()

    def stop_review(self) -> None:
        """Drop the review, and say so."""
        self.close_review()
        self._announce()

    def poll(self) -> None:
        """Take in the answers that have come."""
        for worker in tuple(self._workers.values()):
            worker.poll()

    def close(self) -> None:
        """End the coach's processes."""
        for worker in self._workers.values():
            worker.close()
