import gc
from itertools import count
from random import Random

import pytest
import ttkbootstrap as ttk
from PIL import ImageTk

from gridgames import CONNECT_FOUR, Pop, read_move
from gridgames.controller.commands import COMMANDS
from gridgames.controller.controller import Controller
from gridgames.controller.user_data import UserData
from gridgames.play.limits import PlayerLimits
from gridgames.storage.config import Config
from gridgames.view.art.board import draw_board, marks, winning_lines
from gridgames.view.art.sprites import Sprites
from gridgames.view.window.front_end import open_window
from gridgames.view.window.keys import sequences
from tests.helpers import PATIENCE, setup_for, until, written

KEYSYMS = {" ": "space", "-": "minus", ",": "comma", ".": "period", "[": "bracketleft"}
TIMES = count(1000, 100)
"""The milliseconds that key events are stamped with, as far apart as a person's."""


def descendants(widget):
    for child in widget.winfo_children():
        yield child
        yield from descendants(child)


def lies_inside(widget, outer):
    left, top = (
        widget.winfo_rootx() - outer.winfo_rootx(),
        widget.winfo_rooty() - outer.winfo_rooty(),
    )
    right = outer.winfo_width() - left - widget.winfo_width()
    return min(left, top, right, outer.winfo_height() - top - widget.winfo_height()) >= 0


class User:
    """Works a real window with keys and clicks."""

    def __init__(self, home, config):
        self.memory = UserData(home if config.remember else None)
        self.controller = Controller(
            config, self.memory, Random(1), PlayerLimits(bot_seconds=PATIENCE)
        )
        self.window = open_window(self.controller)
        self.pace(0)
        self.open = True

    def pace(self, seconds):
        self.controller._session.table.pace = seconds

    def show(self):
        self.window.update()
        self.window.screen.home.focus_force()
        self.window.update()
        return self

    @property
    def screen(self):
        return self.window.screen

    @property
    def moves(self):
        return written(self.controller.match.game)

    @property
    def message(self):
        screen = self.screen
        holder = getattr(screen, "box", screen if hasattr(screen, "message") else screen.toast)
        return holder.message.text if holder else ""

    @property
    def prompt(self):
        return self.screen.box.prompt.text

    @property
    def focus(self):
        return self.window.focus_lastfor()

    def press(self, *keys):
        for key in keys:
            self.focus.event_generate(key if key.startswith("<") else f"<{key}>", time=next(TIMES))
            if key in ("Return", "KP_Enter"):
                self.focus.event_generate(f"<KeyRelease-{key}>", time=next(TIMES))
            self.window.update()
        return self

    def write(self, text):
        return self.press(*(f"Key-{KEYSYMS.get(character, character)}" for character in text))

    def type(self, *entries):
        for entry in entries:
            self.write(entry).press("Return")
        return self

    def shortcut(self, word):
        return self.press(sequences(COMMANDS[word].key)[0])

    def use_button(self, text):
        """Press the button beside the box that has some text."""
        (button,) = (b for b in self.screen.box.buttons.pack_slaves() if b.cget("text") == text)
        button.invoke()

    def point(self, text, gesture):
        board, move = self.screen.board, read_move(text, self.controller.activity.game.rules)
        if isinstance(move, Pop):
            x, y = board.layout.pop_centre(move.column)
        else:
            x, y = board.layout.centre((getattr(move, "row", board.layout.first_row), move.column))
        board.event_generate(gesture, x=round(x), y=round(y))
        self.window.update()
        return self

    def click(self, *moves):
        for move in moves:
            self.point(move, "<Button-1>")
        return self

    def resize(self, width, height):
        self.window.geometry(f"{width}x{height}")
        until(lambda: self.window.winfo_width() == width, self.window.update)
        self.window.update()
        return self

    def timers(self):
        return self.window.tk.splitlist(self.window.tk.call("after", "info"))

    def settle(self):
        until(lambda: not self.controller.busy, self.window.update)
        self.window.update()
        return self

    def board_shows_the_game(self):
        """Whether the cell-by-cell painting adds up to the board drawn afresh."""
        game, board = self.controller.match.game, self.screen.board
        symbols = self.controller.match.setup.symbols
        sprites = Sprites(self.window.theme.palette, board.layout.cell, symbols, game.rules.gravity)
        fresh = draw_board(game.position.board, marks(game), sprites, winning_lines(game.position))
        return ImageTk.getimage(board.picture).convert("RGB").tobytes() == fresh.tobytes()

    def close(self):
        if self.open:
            self.open = False
            self.window.tk.call("tk", "scaling", 96 / 72)  # It would outlive the window.
            self.window.close()
            self.controller.close()
            self.memory.close()


@pytest.fixture
def user(display, home):
    """Opens windows, one at a time. Any error in a Tk callback fails the test."""
    ttk.set_bootstyle_strict(True)
    users = []

    def open_one(rules=CONNECT_FOUR, config=None, **seats):
        while users:
            users.pop().close()
        gc.collect()
        users.append(made := User(home, config or Config()))
        if rules:
            made.controller.playing.start(setup_for(rules, **seats))
        else:
            made.window.show_start()
        return made.show()

    gc.disable()  # Tk objects must not be collected on another thread, as the autosave's.
    yield open_one
    while users:
        users.pop().close()
    gc.collect()
    gc.enable()
    log = home / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")
