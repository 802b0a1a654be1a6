"""Start-up, memory, the time from Enter to a painted move, idleness and replaying."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random
from statistics import median, quantiles
from time import perf_counter, process_time

from benchmarks.figure import Figure, ratio
from benchmarks.launch import BOARD_COLOUR, compare
from gridgames import CONNECT_FOUR, Game, Rules, read_moves
from gridgames.controller.controller import Controller
from gridgames.controller.match import Match
from gridgames.controller.memory import Memory
from gridgames.controller.setup import Setup
from gridgames.storage.config import Config
from gridgames.storage.files import user_folder
from gridgames.view.window.app import Window
from gridgames.view.window.play import PlayScreen

FRAME_MS = 1000 / 60
MOVES = 80
APP = [sys.executable, "-P", "-m", "gridgames"]
EMPTY_WINDOW = (
    "import ttkbootstrap as ttk\n"
    "app = ttk.App(size=(960, 680))\n"
    f"app.configure(background='{BOARD_COLOUR}')\n"
    "app.mainloop()"
)


def run() -> Iterator[Figure]:
    """Yield the window's figures."""
    empty, board, start = compare(
        [[sys.executable, "-c", EMPTY_WINDOW], [*APP, "play", "connect4"], APP]
    )
    yield ratio("Start to a visible board, against an empty window", board[0], empty[0], "ms", 1.5)
    yield ratio("Start to the start screen, likewise", start[0], empty[0], "ms", 1.5)
    yield ratio("Memory with a board, likewise", board[1], empty[1], "MB", 1.4)
    with _window() as window:
        yield from _painting(window)
        _idle(window, 1.5)
        timers = len(window.tk.splitlist(window.tk.call("after", "info")))
        yield Figure("Timers running when idle", str(timers), "0", timers == 0)
    short, long = _replay_ms(10_000), _replay_ms(100_000)
    measured = f"{long:.0f} against {short:.0f} ms: {long / short:.1f}×"
    name = "Replaying 100,000 moves of 50×50 Pop Out, against 10,000"
    yield Figure(name, measured, "about 10× at most", long / short <= 11)


def _painting(window: Window) -> Iterator[Figure]:
    """Yield the times from Enter to a painted move."""
    usual = _paint_times(window, CONNECT_FOUR, 0)
    slow = quantiles(usual, n=20)[-1]
    measured = f"median {median(usual):.1f} ms, 95% within {slow:.1f} ms"
    yield Figure("Enter to painted move, 7×6", measured, f"{FRAME_MS:.1f} ms", slow <= FRAME_MS)
    for game in ("connect4", "popout", "tictactoe"):
        rules = Rules.of(game, rows=50, columns=50, line=20)
        large = median(_paint_times(window, rules, 1000))
        name = f"The same at 50×50 {rules.variant.title} after 1,000 moves, against 7×6"
        yield ratio(name, large, median(usual), "ms", 2)
    rules = Rules.of("connect4", rows=7, columns=9, line=7)
    idle = median(_paint_times(window, rules, 0))
    window.controller.coach.toggle_analysis()
    thinking = median(_paint_times(window, rules, 0))
    window.controller.coach.toggle_analysis()
    name = "The same at 9×7 while the analysis is thinking, against idle"
    yield ratio(name, thinking, idle, "ms", 1.25)


@contextmanager
def _window() -> Iterator[Window]:
    """Open the app's window, with its autosave running."""
    with (
        closing(Memory(user_folder())) as memory,
        closing(Controller(Config(), Random(1))) as controller,
    ):
        memory.follow(controller)
        with closing(Window(controller, memory)) as window:
            yield window


def _idle(window: Window, seconds: float) -> None:
    """Run the window's main loop for a while."""
    window.after(round(seconds * 1000), window.quit)
    window.mainloop()


def _paint_times(window: Window, rules: Rules, before: int) -> list[float]:
    """Type random moves, and return the milliseconds until the screen has drawn each."""
    chance = Random(1)
    times: list[float] = []
    while len(times) < MOVES:
        game = long_game(rules, before + MOVES, chance)
        moves = game.moves[before:]
        window.controller.load(Match(Setup.usual(rules), Game(rules, game.moves[:before])))
        assert isinstance(window.screen, PlayScreen)
        entry = window.screen.box.entry
        entry.focus_force()
        for move in moves:
            entry.insert(0, str(move))
            _idle(window, 0.2)
            start = perf_counter()
            entry.event_generate("<Return>")
            window.update_idletasks()
            window.winfo_pointerxy()  # A round trip, so that the X server has caught up.
            times.append((perf_counter() - start) * 1000)
            assert window.controller.game.last_move == move
    return times


def long_game(rules: Rules, length: int, chance: Random) -> Game:
    """Return a random game that avoids ending for as long as it can, up to some length."""
    game = Game(rules)
    while game.cursor < length:
        moves = game.position.legal_moves()
        chance.shuffle(moves)
        if not (move := next((move for move in moves if not game.after(move).over), None)):
            break
        game.play(move)
    return game


def _replay_ms(length: int) -> float:
    """Return the least CPU time that reading and replaying a game of some length takes."""
    rules = Rules.of("popout", rows=50, columns=50, line=20)
    text = ", ".join(map(str, long_game(rules, length, Random(1)).moves))
    times = []
    for _ in range(5):
        start = process_time()
        assert read_moves(text, rules).cursor == length
        times.append((process_time() - start) * 1000)
    return min(times)
