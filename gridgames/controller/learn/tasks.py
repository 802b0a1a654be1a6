"""The three things to solve: a lesson's position, a puzzle, and a mistake of one's own."""

from abc import abstractmethod
from dataclasses import replace

from gridgames.controller.coach.advice.places import said
from gridgames.controller.coach.exercise import Exercise
from gridgames.controller.learn import hold_rulings, puzzle_choice
from gridgames.controller.learn.course import Lesson, course_of
from gridgames.controller.learn.learner import Learner
from gridgames.controller.learn.own_mistakes import Mistake
from gridgames.controller.learn.progress import now
from gridgames.controller.learn.puzzles import Puzzle, looks_like_id, puzzle_with, puzzles_of
from gridgames.controller.preview import Preview
from gridgames.controller.session import Session
from gridgames.engine.coach.attempts import Aim, Goal, Ruling
from gridgames.engine.coach.ideas import Idea
from gridgames.language import N_, _
from gridgames.model import TIC_TAC_TOE, Game, Move, Rules
from gridgames.model.setup import Setup
from gridgames.play.notation.typed import UnreadableError, how_to_move

HELP = N_('"hint" helps, "show" gives the answer, "next" skips, and "stop" returns to the game.')
NO_MISTAKES = N_(
    "There are no {game} mistakes to put right. "
    "Play a game, and any slips that you make turn up here."
)


class Task(Exercise):
    """An exercise with a heading, whose result is remembered under a key."""

    def __init__(
        self,
        session: Session,
        learner: Learner,
        key: str,
        setup: Setup,
        game: Game,
        goal: Goal,
        intro: str = "",
    ) -> None:
        """Start from a game's position."""
        super().__init__(
            session, learner.coach, setup, game, goal, intro or how_to_move(game.rules)
        )
        self.learner = learner
        self.learner.game = setup.rules.game
        self.key, self.goal = key, goal

    @property
    @abstractmethod
    def title(self) -> str:
        """Its heading."""

    @property
    @abstractmethod
    def text(self) -> str:
        """The sentences under the heading."""

    @property
    def briefing(self) -> str:
        """The heading and the text together, for the terminal."""
        return f"{self.title}\n{self.text}"

    def open(self, preface: str = "") -> None:
        """Put it on the board."""
        briefing = f"{preface}\n\n{self.briefing}\n{_(HELP)}".strip()
        self._session.front_end.show_learning(briefing)
        self._session.begin(self)

    def enter(self, text: str) -> None:
        """Judge a typed move, or open the puzzle whose id is typed."""
        try:
            super().enter(text)
        except UnreadableError:
            if not (_begins_id(text) and _has_several_digits(text)):
                raise
            PuzzleTask(self._session, self.learner, puzzle_with(text)).open()

    def preview(self, text: str) -> Preview:
        """Return what `enter` would do with a line. A puzzle's id is no error."""
        return None if _begins_id(text) else super().preview(text)

    def progress_changed(self) -> None:
        """Remember a miss at once. Only an answer that is found unaided counts as solved."""
        missed = self.progress.wrong or self.progress.helped
        if missed or self.progress.solved:
            self.learner.record.note(self.setup.rules.game, self.key, solved=not missed)


def _begins_id(text: str) -> bool:
    """Return whether text is a letter and a number, as a puzzle's id is."""
    return looks_like_id(text) and text.strip()[0].isalpha()


def _has_several_digits(text: str) -> bool:
    """Return whether text has too many digits for a cell that is named as in chess, like `c3`."""
    return sum(map(str.isdigit, text)) > 1


def _plain_setup(rules: Rules) -> Setup:
    """Return the players of a lesson or a puzzle: X, who starts, and O."""
    return replace(Setup.usual(rules), starts=1)


class LessonTask(Task):
    """One position of a lesson."""

    def __init__(
        self, session: Session, learner: Learner, lesson: Lesson, step: int | None = None
    ) -> None:
        """Start at a position, by default the first that has not been solved."""
        if step is None:
            done = lesson.steps_done(learner.record.of(lesson.game))
            step = 0 if all(done) else done.index(False)
        self.lesson, self.step = lesson, step
        game, asked = lesson.new_game(step), lesson.steps[step]
        setup, note = _plain_setup(game.rules), asked.note and _(asked.note)
        super().__init__(session, learner, lesson.key(step), setup, game, asked.goal, note)
        if asked.results:  # A hint's short search may miss the best move.
            self.known_best = hold_rulings.best_by_results(game, asked.results)
        self._later_lessons = course_of(lesson.game)[lesson.number :]
        if step + 1 < len(lesson.steps):
            self.next_prompt = N_("Press Enter for the next position.")
        elif self._later_lessons:
            self.next_prompt = N_("End of the lesson. Press Enter for the next.")
        else:
            self.next_prompt = N_("That was the last lesson. Press Enter for puzzles.")

    @property
    def title(self) -> str:
        """The lesson's title."""
        return _(self.lesson.title)

    @property
    def text(self) -> str:
        """The lesson's sentences."""
        return _(self.lesson.text)

    @property
    def briefing(self) -> str:
        """The lesson, and which of its positions this is."""
        heading = N_("Lesson {number}: {title} (position {step} of {steps})")
        number, steps = self.lesson.number, len(self.lesson.steps)
        heading = _(heading, number=number, title=self.title, step=self.step + 1, steps=steps)
        return f"{heading}\n{self.text}"

    def rule(self, game: Game, goal: Goal, move: Move) -> Ruling | None:
        """Rule on a try, with what the lesson knows where it asks for no mistake."""
        if results := self.lesson.steps[self.step].results:
            return hold_rulings.rule_by_results(game, move, results)
        ruling = super().rule(game, goal, move)
        if not ruling and goal.aim is Aim.HOLD and game.rules == TIC_TAC_TOE:
            return hold_rulings.rule_on_draw(game, goal, move)
        return ruling

    def progress_changed(self) -> None:
        """Remember the position once it is solved, with help or not: a lesson is no test."""
        if self.progress.solved:
            self.learner.record.note(self.lesson.game, self.key, solved=True)

    def go_on(self) -> None:
        """Go to the next position, the next lesson, or else the puzzles."""
        if self.step + 1 < len(self.lesson.steps):
            LessonTask(self._session, self.learner, self.lesson, self.step + 1).open()
        elif self._later_lessons:
            LessonTask(self._session, self.learner, self._later_lessons[0]).open()
        else:
            open_next_puzzle(self._session, self.learner, self.setup.rules.game)


class PuzzleTask(Task):
    """One of the puzzles that come with the app."""

    next_prompt = N_("Press Enter for the next puzzle.")

    def __init__(
        self, session: Session, learner: Learner, puzzle: Puzzle, idea: Idea | None = None
    ) -> None:
        """Set a puzzle. With an `idea`, those that follow it are on that idea too."""
        self.puzzle, self.idea = puzzle, idea
        game, setup = puzzle.new_game(), _plain_setup(puzzle.rules)
        earlier = learner.record.of(puzzle.rules.game).get(puzzle.id)
        missed = earlier and not earlier.solved
        intro = _("You missed this one before. Try again.") if missed else ""
        super().__init__(session, learner, puzzle.id, setup, game, puzzle.goal, intro)
        self.learner.just_seen.append(puzzle.id)

    @property
    def title(self) -> str:
        """Its id."""
        return _("Puzzle {id}", id=self.puzzle.id)

    @property
    def text(self) -> str:
        """How hard it is, and how far the learner has come."""
        rules = self.puzzle.rules
        puzzles, results = puzzles_of(rules.game), self.learner.record.of(rules.game)
        return _(
            "{game}, level {depth} of {top}. "
            "You have solved {solved:,} of {total:,}, and are at level {level}.",
            game=rules.variant.title,
            depth=self.puzzle.depth,
            top=puzzle_choice.top_level(puzzles),
            solved=sum(results[each.id].solved for each in puzzle_choice.history(puzzles, results)),
            total=len(puzzles),
            level=puzzle_choice.level(puzzles, results),
        )

    def go_on(self) -> None:
        """Go to the next puzzle."""
        open_next_puzzle(self._session, self.learner, self.setup.rules.game, self.idea)


class MistakeTask(Task):
    """A slip from one of the kept games."""

    next_prompt = N_("Press Enter for the next.")

    def __init__(self, session: Session, learner: Learner, mistake: Mistake) -> None:
        """Start from the position just before the slip."""
        self.mistake = mistake
        super().__init__(session, learner, mistake.key, mistake.setup, mistake.game, mistake.goal)
        self.learner.just_seen.append(mistake.key)

    @property
    def title(self) -> str:
        """The heading for every mistake."""
        return _("From one of your games")

    @property
    def text(self) -> str:
        """What was played."""
        game = self.mistake.game
        symbol, move = self.setup.seat(game.position.to_move).symbol, said(self.mistake.move)
        message = N_("At move {number}, {symbol} played {move}. Find a better move.")
        return _(message, number=game.cursor + 1, symbol=symbol, move=move)

    def go_on(self) -> None:
        """Go to the next mistake, or when none is left, to the puzzles."""
        if self.learner.mistakes or self.learner.may_have_more or not self.learner.knows_mistakes:
            practise(self._session, self.learner)
        else:
            open_next_puzzle(self._session, self.learner, self.setup.rules.game)
            self._session.tell(_("You have put all your mistakes right, so here is a puzzle."))


def open_next_puzzle(
    session: Session, learner: Learner, game: str, idea: Idea | None = None
) -> None:
    """Open the puzzle that suits the learner next at a game, on one idea or on any."""
    puzzles, results, seen = puzzles_of(game), learner.record.of(game), learner.just_seen
    wanted = [puzzle for puzzle in puzzles if idea in (None, puzzle.idea)]
    puzzle = puzzle_choice.next_puzzle(puzzles, wanted, results, seen, now(), session.chance)
    PuzzleTask(session, learner, puzzle, idea).open()


def practise(session: Session, learner: Learner) -> None:
    """Open the learner's next mistake, as soon as one has been found."""
    asked_from = session.activity

    def begin() -> None:
        """Open it, unless the learner has turned to something else in the meantime."""
        if session.activity is not asked_from:
            return
        if not (mistakes := learner.mistakes):
            session.tell(_(NO_MISTAKES, game=_(Rules.of(learner.game).variant.title)))
            if isinstance(asked_from, Task):
                learner.game = asked_from.setup.rules.game
            return
        seen = list(learner.just_seen)
        # Of those that were just skipped, the one that has waited longest.
        first = min(mistakes, key=lambda m: seen.index(m.key) if m.key in seen else -1)
        MistakeTask(session, learner, first).open()

    learner.search(begin)
    if session.activity is asked_from and not learner.knows_mistakes:
        session.tell(_("Looking through your games..."))
