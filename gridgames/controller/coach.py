"""The coach's state: the hint, the analysis, the review and the mistake being tried again."""

from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridgames.controller.commands import CommandError
from gridgames.controller.events import AdviceChanged, Started, Working
from gridgames.controller.match import Match
from gridgames.model import Game, Move
from gridgames.model.events import Changed, Played, Publisher

if TYPE_CHECKING:
    from gridgames.engine.hints import Hint
    from gridgames.engine.review import Judgement
    from gridgames.engine.values import Analysis
    from gridgames.engine.worker import Worker

HINT_SECONDS = 0.8
ANALYSIS_SECONDS = 2.0
REVIEW_SECONDS = 1.0
"""For each move of a game of up to REVIEW_MOVES. A longer game gets less for each."""
REVIEW_MOVES = 60
LEAST_REVIEW_SECONDS = 0.2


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


@dataclass
class Trial:
    """Another go at a mistake. `attempt` is the move tried last, and `verdict` its judgement."""

    mistake: "Judgement"
    return_to: int
    attempt: Move | None = None
    verdict: "Judgement | None" = None


class Coach:
    """Holds advice for the position on the board only, and drops it when that changes."""

    def __init__(self, events: Publisher, match: Match) -> None:
        """Advise on `match`, and publish AdviceChanged to `events`."""
        self.analysing = False
        self.analysis: Analysis | None = None
        self.hinting = False
        self.hint: Hint | None = None
        self.review: Review | None = None
        self.trial: Trial | None = None
        self._events, self._match = events, match
        # A review has its own process, so that hints and analysis go on beside it.
        self._workers: dict[str, Worker] = {}

    @property
    def _game(self) -> Game:
        """The game on the board."""
        return self._match.game

    def _worker(self, purpose: str) -> "Worker":
        """Return the worker for `advice` or for the `review`."""
        from gridgames.engine.worker import Worker  # Late: two people never need it.

        return self._workers.setdefault(purpose, Worker(background=True))

    @property
    def busy(self) -> bool:
        """Whether an answer is awaited."""
        return any(worker.busy for worker in self._workers.values())

    def follow(self, match: Match, event: Changed) -> None:
        """Forget what a change of position has outdated."""
        self._match = match
        self.hinting = False
        self.hint = self.analysis = self.trial = None
        if isinstance(event, Played | Started):
            self._close_review()
        self._analyse()

    def _analyse(self) -> None:
        """Start the analysis if it is wanted, in place of any other advice being worked out."""
        if self.analysing and not self.trial and not self._game.position.over:
            then = self._take_analysis
            self._worker("advice").ask("analysis", self._game, ANALYSIS_SECONDS, then=then)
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
        if not self.trial and not self.hinting:
            self._analyse()
        self._announce()

    def _take_analysis(self, analysis: "Analysis") -> None:
        """Show the values so far."""
        self.analysis = analysis
        self._announce()

    def ask_hint(self) -> None:
        """Work out a hint."""
        self.hinting = True
        if self.trial:
            self.trial.attempt = self.trial.verdict = None
        self._worker("advice").ask("hint", self._game, HINT_SECONDS, then=self._take_hint)
        self._announce()

    def _take_hint(self, hint: "Hint") -> None:
        """Show the hint, and go back to the analysis that it interrupted."""
        self.hinting, self.hint = False, hint
        self._analyse()
        self._announce()

    def start_review(self) -> None:
        """Judge every move of the game, unless that is done or under way."""
        self._leave_trial()
        if not self.review:
            whole = copy(self._game)
            whole.go_to(total := len(whole.moves))
            seconds = max(LEAST_REVIEW_SECONDS, REVIEW_SECONDS * min(1, REVIEW_MOVES / total))
            self.review = Review(total, {})
            self._worker("review").ask("review", whole, seconds, then=self._take_judgement)
        self._announce()

    def _take_judgement(self, judgement: "Judgement | None") -> None:
        """Add a move's judgement to the review. None comes after the last."""
        if judgement and self.review:
            self.review.judgements[judgement.number] = judgement
            self._announce()
        else:
            self._worker("review").close()

    def _close_review(self) -> None:
        """Drop the review, finished or not."""
        self.review = None
        if "review" in self._workers:
            self._workers["review"].close()

    def try_again(self, number: int | None) -> None:
        """Go to just before a mistake: the one given, the one on the board, or else the next."""
        errors = self.review.errors if self.review else []
        if not errors:
            raise CommandError('There is no mistake to try again. "review" looks for them.')
        if number is None:
            earliest = self.trial.mistake.number + 1 if self.trial else self._game.cursor
            at_end = self._game.at_end and not self.trial
            mistake = next((e for e in errors if e.number >= earliest and not at_end), errors[0])
        elif chosen := [error for error in errors if error.number == number]:
            mistake = chosen[0]
        else:
            raise CommandError(f"The review found no mistake at move {number}.")
        return_to = self.trial.return_to if self.trial else self._game.cursor
        self._match.look_at(mistake.number - 1)
        self.trial = Trial(mistake, return_to)
        self.hinting, self.hint, self.analysis = False, None, None
        self._analyse()
        self._announce()

    def attempt(self, trial: Trial, move: Move) -> None:
        """Judge a move without playing it, or raise IllegalMoveError."""
        self._game.after(move)
        trial.attempt, trial.verdict = move, None
        self.hinting, self.hint = False, None

        def take(verdict: "Judgement") -> None:
            """Show whether the move holds."""
            trial.verdict = verdict
            self._announce()

        self._worker("advice").ask("attempt", self._game, move, REVIEW_SECONDS, then=take)
        self._announce()

    def _leave_trial(self) -> None:
        """Go back to where the game stood before the trial."""
        if trial := self.trial:
            self.hinting, self.hint, self.trial = False, None, None
            self._match.look_at(trial.return_to)
            self._analyse()

    def stop(self) -> None:
        """Leave the trial if there is one, and otherwise cancel or close the review."""
        if self.trial:
            self._leave_trial()
        else:
            self._close_review()
        self._announce()

    def poll(self) -> None:
        """Take in the answers that have come."""
        for worker in tuple(self._workers.values()):
            worker.poll()

    def close(self) -> None:
        """End the coach's processes."""
        for worker in self._workers.values():
            worker.close()
