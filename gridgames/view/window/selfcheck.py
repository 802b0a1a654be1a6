"""`--self-check`: plays each game through a real window, and tries every bundled part."""

import sys
import tempfile
import tkinter as tk
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from time import monotonic, sleep
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from gridgames.bots.boundary_check import try_writing
from gridgames.controller.coach.exercise import Exercise
from gridgames.controller.controller import Controller
from gridgames.controller.learn.puzzles import puzzles_of
from gridgames.controller.user_data import UserData
from gridgames.engine.clock import Clock
from gridgames.model import CONNECT_FOUR, POP_OUT, TIC_TAC_TOE, VARIANTS, Drop, Rules
from gridgames.model.setup import Setup
from gridgames.play.notation.listed import read_moves
from gridgames.play.notation.typed import read_player
from gridgames.storage.config import SAMPLE, Config, load_config
from gridgames.view.window.board.pane import BoardPane, BoardScreen
from gridgames.view.window.front_end import open_window
from gridgames.view.window.games.screen import GamesScreen
from gridgames.view.window.screen import ScreenName
from gridgames.view.window.tree.screen import TreeScreen

PATIENCE_SECONDS = 180
NUMPY_BOT = """\
import heapq, statistics
import numpy as np

def choose(position):
    return position.legal_moves()[np.argmin(np.linalg.norm(np.eye(7), axis=0))]
"""
NOSY_BOT = "open('../marks.txt', 'w')\n"
BOUNDARY = "The system refused a bot's write outside its own folder."
NO_BOUNDARY = (
    "The system allowed a bot's write outside its own folder, so only Python's audit hook guards"
    " your files here. Run code that may be hostile in a spare account or a virtual machine."
)


class CheckResult(NamedTuple):
    """How one check went. A `note` says something about this PC that is no failure."""

    name: str
    failure: str = ""
    note: str = ""


class CheckFailedError(Exception):
    """A part does not work."""


def _expect(holds: object, otherwise: str) -> None:
    """Raise CheckFailedError unless something holds."""
    if not holds:
        raise CheckFailedError(otherwise)


class _Checker:
    """A window whose files all go to a scratch folder, and the checks to run in it."""

    def __init__(self, folder: Path) -> None:
        """Open the window."""
        self.folder = folder
        self.memory = UserData(folder / "home")
        self.controller = Controller(Config(), self.memory, Random(1))
        self.window = open_window(self.controller)

    @property
    def pane(self) -> BoardPane:
        """The board that is showing, with its box."""
        if not isinstance(self.window.screen, BoardScreen):
            raise CheckFailedError("no board is showing")
        return self.window.screen.pane

    def type(self, *entries: str) -> None:
        """Enter lines in the box, and wait for whatever each sets going."""
        for text in entries:
            entry = self.pane.box.entry
            entry.delete(0, "end")
            entry.insert(0, text)
            self.press_enter(entry)

    def press_enter(self, widget: tk.Widget) -> None:
        """Press Enter in a widget, and wait for whatever that sets going."""
        self.window.update()
        widget.focus_force()
        widget.event_generate("<Return>")
        self.wait_while(lambda: self.controller.busy)

    def wait_while(self, busy: Callable[[], bool]) -> None:
        """Keep the window going until some work is done."""
        deadline = monotonic() + PATIENCE_SECONDS
        self.window.update()
        while busy():
            _expect(monotonic() < deadline, "it did not finish")
            sleep(0.01)
            self.window.update()

    def shows(self, text: str) -> None:
        """Check that some text is in the title or under the box."""
        shown = f"{self.window.title()} | {self.pane.box.message.text}"
        _expect(text in shown, f"expected {text!r}, but the window says {shown!r}")

    def begin(self, rules: Rules, second: str = "human") -> None:
        """Start a game with Player 1 to move."""
        setup = Setup(rules, Setup.usual(rules).seats)
        self.controller.playing.start(setup.with_player(2, read_player(second)))

    def connect_four(self) -> None:
        """Check the start screen, and Connect Four."""
        self.window.show_start()
        assert self.window.screen
        self.press_enter(self.window.screen.home)
        self.type("z")
        self.shows("Invalid Entry")
        self.type(*"abababa")
        self.shows("Player 1 (X) wins! – Connect Four")

    def pop_out(self) -> None:
        """Check Pop Out."""
        self.begin(POP_OUT)
        self.type(*"dbaabbc", "pop b")
        self.shows("Player 1 (X) wins! – Pop Out")

    def tic_tac_toe(self) -> None:
        """Check tic-tac-toe."""
        self.begin(TIC_TAC_TOE)
        self.type("1 1", "0 0", "2 2", "1 0", "2 0", "0 2", "2 1")
        self.shows("Player #1 wins! – Tic-tac-toe")

    def files(self) -> None:
        """Check saving, reopening, the picture and the instructor's sample settings."""
        self.begin(Rules.of("popout", players=3))
        self.type("d", "c", "e", "pop d", f"save {self.folder / 'game'}")
        position = self.controller.match.game.position
        self.type("a", f"open {self.folder / 'game.json'}", f"picture {self.folder / 'board'}")
        _expect(self.controller.match.game.position == position, "the reopened game differs")
        with Image.open(self.folder / "board.png") as picture:
            picture.verify()
        load_config(SAMPLE)

    def looks(self) -> None:
        """Check the themes, the zoom and the help."""
        self.type("theme", "smaller", "normal", "theme", "help")
        _expect(self.window.sheet, "the help did not open")

    def computer(self) -> None:
        """Check the compiled search, the opening tables and the book."""
        from gridgames.engine.analysis import COMPILED, Analyst

        _expect(COMPILED or not getattr(sys, "frozen", False), "the search is not compiled")
        self.begin(CONNECT_FOUR, "expert")
        self.type("d")
        _expect(self.controller.match.game.cursor == 2, "the computer did not reply")
        # The Pop Out table, the opening table, and then a position that needs the book.
        for rules, moves in ((POP_OUT, ""), (CONNECT_FOUR, ""), (CONNECT_FOUR, "444443333")):
            best = Analyst(rules).best(read_moves(moves, rules), Clock(PATIENCE_SECONDS))
            _expect(best.proven, f"no proven move in {rules.game} after {moves!r}")
            _expect(moves or best.move == Drop(3), "the first move is not D")

    def coach(self) -> None:
        """Check a hint, the analysis, the review and trying again."""
        self.begin(TIC_TAC_TOE)
        self.type("1 1", "0 1", "hint")
        _expect(self.controller.coach.hint, "no hint came")
        self.type("analysis")
        _expect(self.pane.board.find_withtag("caption"), "the analysis is not on the board")
        self.type("analysis", "review", "try", "0 0")
        self.shows("Yes, (0, 0)")

    def tree(self) -> None:
        """Check the game tree."""
        self.begin(TIC_TAC_TOE)
        self.type("1 1", "tree")
        if not isinstance(screen := self.window.screen, TreeScreen):
            raise CheckFailedError("the tree did not open")
        screen.act("step")

    def bots(self) -> None:
        """Check a bot that needs numpy, the guard, and the starter file."""
        (folder := self.folder / "bots").mkdir()
        for name, source, news in (
            ("leftmost", NUMPY_BOT, "leftmost (O) played A."),
            ("nosy", NOSY_BOT, "outside its own folder"),
        ):
            (folder / f"{name}.py").write_text(source, encoding="utf-8")
            self.begin(CONNECT_FOUR, str(folder / f"{name}.py"))
            self.type("d")
            self.shows(news)
        self.type(f"starter {folder / 'mine'}", "guide")
        self.begin(CONNECT_FOUR, str(folder / "mine.py"))
        self.type("d")
        self.shows("mine (O) played")

    def boundary(self) -> str:
        """Check that a confined bot can write in its folder, and say whether it can elsewhere."""
        writes = try_writing(PATIENCE_SECONDS)
        _expect(writes.inside, "a bot could not write in its own folder")
        return NO_BOUNDARY if writes.outside else BOUNDARY

    def puzzles(self) -> None:
        """Check the lessons, and solve a puzzle of each game."""
        self.type("learn")
        _expect(isinstance(self.controller.activity, Exercise), "no lesson opened")
        for game in VARIANTS:
            puzzle = next(p for p in puzzles_of(game) if p.is_win and p.depth == 2)
            self.type(f"puzzle {puzzle.id}", str(puzzle.answers[0]))
            position = self.controller.activity.game.position
            wins = (
                m for m in position.legal_moves() if position.play(m).winner == position.to_move
            )
            self.type(str(next(wins, "")))
            exercise = self.controller.activity
            _expect(isinstance(exercise, Exercise) and exercise.progress.solved, "it is not solved")

    def tournament(self) -> None:
        """Check the Class tab, from a zip to the reports."""
        with ZipFile(download := self.folder / "download.zip", "w", ZIP_DEFLATED) as archive:
            archive.writestr("one/bot.py", NUMPY_BOT)
            archive.writestr("two/bot.py", NOSY_BOT)
        self.window.show_screen(ScreenName.CLASSROOM)
        desk = self.controller.classroom

        def working() -> bool:
            """Take in what the desk has done, and return whether there is more."""
            desk.poll()
            return desk.busy

        desk.read([download])
        self.wait_while(working)
        assert desk.form
        desk.form.typed["seconds"] = "60"  # A slow PC must not fail the check.
        desk.begin()
        self.wait_while(working)
        desk.save(self.folder)
        self.wait_while(working)
        reports = {page.stem: page.read_text("utf-8") for page in self.folder.glob("*/reports/*")}
        assert desk.tournament
        working_bot = next(
            r for r in desk.tournament.results.standings.ranked() if r.entry.name == "one"
        )
        _expect(not working_bot.fault, str(working_bot.fault))
        _expect("outside its own folder" in reports["two"], "the guard did not stop the other")

    def my_games(self) -> None:
        """Check the list of kept games."""
        self.window.show_screen(ScreenName.GAMES)
        screen = self.window.screen
        _expect(isinstance(screen, GamesScreen) and screen.found, "no game is listed")

    def no_errors(self) -> None:
        """Check the kept games, and no unexpected error."""
        self.memory.close()
        _expect(any((self.folder / "home").glob("kept-games/*.json")), "no game was kept")
        log = self.folder / "home" / "errors.log"
        if log.exists():
            raise CheckFailedError(log.read_text(encoding="utf-8"))

    def checks(self) -> list[Callable[[], str | None]]:
        """List the checks in the order to run them. Each may return a note for the user."""
        games = [self.connect_four, self.pop_out, self.tic_tac_toe, self.files, self.looks]
        thinking = [self.computer, self.coach, self.tree, self.bots, self.boundary]
        tabs = [self.puzzles, self.tournament, self.my_games]
        return [*games, *thinking, *tabs, self.no_errors]


def self_check() -> Iterator[CheckResult]:
    """Run the checks, and yield the result of each."""
    with tempfile.TemporaryDirectory(prefix="gridgames-") as folder:
        checker = _Checker(Path(folder))
        try:
            for check in checker.checks():
                name = check.__name__.replace("_", " ")
                try:
                    note = check()
                except Exception as error:
                    yield CheckResult(name, failure=f"{type(error).__name__}: {error}")
                else:
                    yield CheckResult(name, note=note or "")
        finally:
            checker.controller.close()
            checker.memory.close()
            checker.window.close()
