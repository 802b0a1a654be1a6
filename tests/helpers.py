import ctypes
import os
import signal
import subprocess
import sys
import textwrap
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

from gridgames import CONNECT_FOUR, Game, Rules
from gridgames.controller.controller import Controller
from gridgames.controller.user_data import UserData
from gridgames.model import VARIANTS, InputError
from gridgames.model.setup import Setup
from gridgames.play.events import Told
from gridgames.play.limits import PlayerLimits
from gridgames.play.notation.typed import read_player
from gridgames.storage.config import Config
from gridgames.view.terminal.front_end import TerminalFrontEnd

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
APP = [sys.executable, "-m", "gridgames"]
PATIENCE = 60
IS_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
not_under_wine = pytest.mark.skipif(
    IS_WINE, reason="Wine reports neither another process's processor time nor that it is paused"
)
AS_IN_A_SHELL = {
    "process_group": 0,
    "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
}


@st.composite
def any_rules(draw, largest=9, most_players=8):
    rows, columns = draw(st.integers(3, largest)), draw(st.integers(3, largest))
    line = draw(st.integers(3, min(6, max(rows, columns))))
    players = draw(st.integers(2, most_players))
    return Rules(draw(st.sampled_from(list(VARIANTS))), rows, columns, line, players)


@st.composite
def any_game(draw, rules=None, longest=120):
    rules, chance = (
        draw(any_rules() if rules is None else rules),
        Random(draw(st.integers(0, 9999))),
    )
    return random_game(rules, chance, chance.randint(0, longest))


def random_game(rules, chance, length):
    game = Game(rules, first=chance.randint(1, rules.players))
    while game.cursor < length and not game.position.over:
        game.play(chance.choice(game.position.legal_moves()))
    return game


def setup_for(rules=CONNECT_FOUR, **seats):
    """Player 1 starts, and `O="hard"` fills a seat."""
    setup = replace(Setup.usual(rules), starts=1)
    for symbol, who in seats.items():
        player = setup.player_with(symbol)
        setup = setup.with_player(player, read_player(str(who)))
    return setup


def written(game):
    return ", ".join(map(str, game.played))


def until(condition, step=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        step()
        time.sleep(0.005)
    return result


def environment(**changes):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | changes


def run(*arguments, typed="", env=None, **options):
    return subprocess.run(
        [*APP, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=environment(**env or {}),
        timeout=PATIENCE * 3,
        **options,
    )


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*APP, *map(str, arguments)]
    return subprocess.Popen(command, encoding="utf-8", env=environment(), **pipes, **options)


def write_bot(folder, name, source):
    path = folder / f"{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(textwrap.dedent(source).lstrip(), encoding="utf-8")
    return path


def make_files(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"# {name}", encoding="utf-8")


def contents_of(folder, but=None):
    """Every file below a folder, with its bytes and its date."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != but)
    return {p.relative_to(folder).as_posix(): (p.read_bytes(), p.stat().st_mtime_ns) for p in files}


class SetTime:
    """Stands in for the time at a controller's table, and moves only when it is told to."""

    def __init__(self, controller):
        self.seconds = 0
        controller._session.table.timekeeper.now = lambda: self.seconds

    def passes(self, seconds):
        self.seconds += seconds


class Table:
    """A controller with a game on it, as a front end would drive it.

    Bots get far more time than they need, so that no test rests on a busy machine's clock.
    """

    def __init__(self, rules=CONNECT_FOUR, config=None, seed=1, home=None, limits=None, **seats):
        self.memory = UserData(home)
        limits = limits or PlayerLimits(bot_seconds=PATIENCE)
        self.controller = Controller(config or Config(), self.memory, Random(seed), limits)
        self.front_end = TerminalFrontEnd(self.controller)
        self.front_end.pace = 0
        self.controller.attach(self.front_end)
        self.events, self.refusals, self.said = [], [], ""
        self.controller.events.subscribe(self._observe)
        self.controller.playing.start(setup_for(rules, **seats))
        self.coach, self.session = self.controller.coach, self.controller._session

    def _observe(self, event):
        self.events.append(event)
        if isinstance(event, Told):
            self.said = event.message

    @property
    def match(self):
        return self.controller.match

    @property
    def moves(self):
        return written(self.match.game)

    def attempt(self, action, *arguments, **options):
        try:
            action(*arguments, **options)
        except InputError as error:
            self.refusals.append(error)
            self.said = str(error)
        return self

    def type(self, *entries, wait=True, pasted=False):
        for entry in entries:
            self.attempt(self.controller.submit, entry, pasted=pasted)
            if wait:
                self.settle()
        return self

    def settle(self):
        until(lambda: not self.controller.busy, self.controller.poll)
        return self

    def close(self):
        self.controller.close()
        self.memory.close()


def all_cards(top):
    """List a card of the game tree and all below it."""
    return [top, *(card for child in top.children for card in all_cards(child))]
