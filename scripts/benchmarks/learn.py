"""How soon a lesson or a puzzle appears and an answer is judged, and a large library's cost."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.figure import Figure
from benchmarks.window import long_game
from gridgames import CONNECT_FOUR, Move
from gridgames.controller.controller import Controller
from gridgames.controller.learn.course import course_of
from gridgames.controller.learn.puzzles import puzzles_of
from gridgames.controller.learn.tasks import Task
from gridgames.controller.user_data import UserData
from gridgames.engine.coach.attempts import Aim
from gridgames.model import VARIANTS
from gridgames.model.match import Match
from gridgames.model.setup import Setup
from gridgames.play.notation.snapshot import Snapshot
from gridgames.storage import library
from gridgames.storage.config import Config
from gridgames.view.window.app import Window
from gridgames.view.window.front_end import open_window
from gridgames.view.window.screen import ScreenName

MOST_MS = 100
PUZZLES, KEPT_GAMES = 60, 10_000


def run() -> Iterator[Figure]:
    """Yield the figures for lessons and puzzles."""
    for game, variant in VARIANTS.items():
        count, least = len(puzzles_of(game)), 0 if game == "tictactoe" else 1000
        target, met = (f"at least {least:,}", count >= least) if least else ("", None)
        yield Figure(f"{variant.title} puzzles", f"{count:,}", target, met)
    with (
        TemporaryDirectory() as home,
        closing(UserData(Path(home))) as memory,
        closing(Controller(Config(), memory, Random(1))) as controller,
        closing(open_window(controller)) as window,
    ):
        _fill(Path(home, library.FOLDER))
        window.show_start()
        window.update()
        first = _painted_ms(window, partial(window.show_screen, ScreenName.LEARN))
        yield Figure("Opening the Learn tab for the first time", f"{first:.0f} ms")
        yield from _searching(window)
        yield from _solving(window)


def _fill(folder: Path) -> None:
    """Write a large library of games between people who block nothing."""
    games = [long_game(CONNECT_FOUR, 30, Random(seed)) for seed in range(50)]
    saved = [Snapshot.of(Match(Setup.usual(CONNECT_FOUR), game)).encode() for game in games]
    for number in range(KEPT_GAMES):
        (folder / f"{number}.json").write_bytes(saved[number % len(saved)])


def _painted_ms(window: Window, action: Callable[[], object]) -> float:
    """Return how long it takes to do something and draw the result."""
    start = perf_counter()
    action()
    window.update()
    window.winfo_pointerxy()  # A round trip, so that the X server has caught up.
    return (perf_counter() - start) * 1000


def _task(window: Window) -> Task:
    """Return the task on the board."""
    task = window.controller.activity
    assert isinstance(task, Task)
    return task


def _searching(window: Window) -> Iterator[Figure]:
    """Yield what the search for a player's own mistakes costs."""
    start, pauses = perf_counter(), []
    while not _task(window).learner.knows_mistakes:
        pauses.append(_painted_ms(window, lambda: None))
        sleep(0.002)
    name = f"Finding {len(_task(window).learner.mistakes)} own mistakes in {KEPT_GAMES:,} games"
    yield Figure(name, f"{perf_counter() - start:.1f} s")
    yield _slowest("The window's longest pause meanwhile", pauses)


def _solving(window: Window) -> Iterator[Figure]:
    """Open every lesson and some puzzles, and try right and wrong first moves in each."""
    chance = Random(1)
    commands = [f"learn {game} {each.number}" for game in VARIANTS for each in course_of(game)]
    ids = [each.id for game in VARIANTS for each in chance.sample(puzzles_of(game), PUZZLES // 3)]
    opened, judged = [], []
    for command in commands + [f"puzzle {each}" for each in ids]:
        opened.append(_painted_ms(window, partial(window.submit, command, False)))
        for index in range(len(_task(window).game.position.legal_moves())):
            window.submit(command, False)  # A lesson opens at its first unsolved position.
            window.update()
            moves = _task(window).game.position.legal_moves()
            judged.append(_painted_ms(window, partial(_try, window, moves[index % len(moves)])))
    yield _slowest(f"Opening {len(commands)} lessons and {len(ids)} puzzles", opened)
    yield _slowest(f"Judging {len(judged)} first moves in them", judged)


def _try(window: Window, move: Move) -> None:
    """Try a move, and make sure that the player has been told whether it is right."""
    task = _task(window)
    assert window.submit(str(move), False)
    # A move that fails to win in time is told so at once, and the search only adds to that.
    assert not task.busy or task.goal.aim is Aim.WIN


def _slowest(name: str, times: list[float]) -> Figure:
    """Return a figure that holds the slowest of some times to the target."""
    measured = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    return Figure(name, measured, f"{MOST_MS} ms", max(times) <= MOST_MS)
