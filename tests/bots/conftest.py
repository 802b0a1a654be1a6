from dataclasses import dataclass, field, replace
from random import Random

import pytest

from gridgames import CONNECT_FOUR, Game
from gridgames.bots.errors import ForfeitError
from gridgames.bots.files.own_files import own_files
from gridgames.bots.outside import process
from gridgames.model.setup import Bot, Seat
from gridgames.play.events import Faulted, Printed, Thought
from gridgames.play.limits import PlayerLimits
from gridgames.play.players import start
from tests.helpers import PATIENCE, until, write_bot


@dataclass
class Turn:
    move: str = ""
    reason: str = ""
    traceback: str = ""
    printed: str = ""
    seconds: float | None = None


@dataclass
class Seated:
    """A bot's real process, which can be asked for one move after another."""

    player: object
    game: Game = field(default_factory=lambda: Game(CONNECT_FOUR))

    def turn(self, meanwhile=lambda poll: None):
        turn = Turn()
        self.player.ask(self.game, Seat("X"))
        try:
            meanwhile(self.player.poll)
            turn.move = str(until(self.player.poll))
        except ForfeitError:
            self.player.close()
        for event in self.player.take_events():
            match event:
                case Printed():
                    turn.printed += event.text
                case Faulted():
                    turn.reason, turn.traceback = str(event.fault), event.fault.traceback
                case Thought():
                    turn.seconds = event.seconds
        return turn


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """However busy the machine is, no bot in these tests runs out of wall-clock time."""
    monkeypatch.setattr(process, "monotonic", lambda: 0.0)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@pytest.fixture
def seat(folder):
    """Seats some source as class/mine.py: at the board, or in a tournament with `withheld`."""
    players = []

    def make(source, game=None, withheld=None, **changes):
        file = write_bot(folder, "mine", source) if isinstance(source, str) else source
        limits = PlayerLimits(bot_seconds=PATIENCE)
        if withheld is not None:
            limits = PlayerLimits.in_tournament(
                PATIENCE, {file: own_files(file, frozenset(withheld))}
            )
        players.append(start(Bot(file), replace(limits, **changes), Random(1)))
        return Seated(players[-1], game or Game(CONNECT_FOUR))

    yield make
    for player in players:
        player.close()


@pytest.fixture
def attempt(seat):
    """Gives the turn of a bot that runs a line, its fourth, and hides any error."""

    def run(line, **options):
        source = (
            "import importlib, os, shutil, socket, subprocess, sys, threading\n"
            f"def choose(position):\n    try:\n        {line}\n"
            "    except BaseException as error:\n        print(repr(error))\n    return 'a'\n"
        )
        return seat(source, **options).turn()

    return run
