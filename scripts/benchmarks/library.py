"""What 10,000 kept games cost: at the start, and when they are listed."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

from benchmarks.figure import Figure, ratio
from benchmarks.launch import compare
from benchmarks.window import APP
from gridgames import CONNECT_FOUR, Game
from gridgames.controller.controller import Controller
from gridgames.controller.user_data import UserData
from gridgames.model.match import Match
from gridgames.model.setup import Level, Setup
from gridgames.play.notation.snapshot import Snapshot
from gridgames.storage import library
from gridgames.storage.config import Config
from gridgames.view.window.front_end import open_window
from gridgames.view.window.games.screen import GamesScreen

GAMES = 10_000


def run() -> Iterator[Figure]:
    """Yield the library's figures."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        _fill(Path(full))
        for name in ("the first time", "after that"):
            shown, whole = _listing_seconds(Path(full))
            measured = f"{shown:.2f} s, and {whole:.2f} s until all are searchable"
            yield Figure(f"My games with {GAMES:,} games, {name}", measured, "0.3 s", shown <= 0.3)
        for name, arguments in (("a board", ["play", "connect4"]), ("the start screen", [])):
            starts = [["env", f"GRIDGAMES_HOME={home}", *APP, *arguments] for home in (full, empty)]
            many, none = compare(starts)
            title = f"Start to {name} with {GAMES:,} games, against none"
            yield ratio(title, many[0], none[0], "ms", 1.05)


def _fill(home: Path) -> None:
    """Keep many random games against the computer."""
    chance, folder = Random(1), home / library.FOLDER
    folder.mkdir()
    for number in range(GAMES):
        game = Game(CONNECT_FOUR)
        while not game.position.over:
            game.play(chance.choice(game.position.legal_moves()))
        setup = Setup.usual(CONNECT_FOUR).with_player(2, chance.choice(list(Level)))
        (folder / f"{number}.json").write_bytes(Snapshot.of(Match(setup, game)).encode())
    if sys.platform != "win32":
        os.sync()


def _listing_seconds(home: Path) -> tuple[float, float]:
    """Return how long the list takes to be painted, and to hold every game."""
    with (
        closing(UserData(home)) as memory,
        closing(Controller(Config(), memory, Random(1))) as controller,
        closing(open_window(controller)) as window,
    ):
        window.show_start()
        window.update()
        start = perf_counter()
        controller.submit("games")
        screen = window.screen
        assert isinstance(screen, GamesScreen)
        while not screen.rows.drawn:
            window.tk.dooneevent()
        window.update_idletasks()
        window.winfo_pointerxy()  # A round trip, so that the X server has caught up.
        shown = perf_counter() - start
        while len(screen.found) < GAMES:
            window.tk.dooneevent()
        return shown, perf_counter() - start
