"""The buttons that step through a game, play it back, and set the speed of that."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.controller.playing.playback import SPEEDS
from gridgames.language import _
from gridgames.play.waiting import ProgramsMove, Replay
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.screen import ScreenHost
from gridgames.view.window.toolbar import CommandButtons

ICONS = {
    "first": "chevron-bar-left",
    "back": "chevron-left",
    "watch": "play-fill",
    "forward": "chevron-right",
    "last": "chevron-bar-right",
}


class Steps(Frame):
    """The row of buttons under the list of moves."""

    def __init__(self, parent: tk.Misc, host: ScreenHost) -> None:
        """Lay out the buttons."""
        super().__init__(parent, host.theme)
        self._host, self._playback = host, host.controller.playing.playback
        self._shown = False, 1.0
        self.buttons = CommandButtons(host.theme, host.controller, host.run)
        self.speed = Button(self, host.theme, SPEEDS[1], self._next_speed, "link")
        ttk.ToolTip(self.speed, text=_("The speed at which games are watched"))
        row = [self.buttons.add(self, word, icon=icon) for word, icon in ICONS.items()]
        self.speed.lift()  # Tab follows this order.
        self.rowconfigure(0, minsize=host.theme.px(32))
        for column, button in enumerate([*row, self.speed]):
            self.columnconfigure(column, weight=1, uniform="step")
            button.configure(padding=0)
            button.grid(row=0, column=column, sticky="nsew")

    def _next_speed(self) -> None:
        """Go to the next speed, and after the fastest to the slowest."""
        faster = (speed for speed in SPEEDS if speed > self._playback.speed)
        with self._host.user_action():
            self._playback.set_speed(min(faster, default=min(SPEEDS)))

    def refresh(self) -> None:
        """Enable the buttons that can be used now, and show the speed and whether it is running."""
        waiting, watch = self._host.controller.waiting, self.buttons.by_word["watch"]
        self.buttons.refresh()
        self.speed.enable(watch.instate(["!disabled"]))
        running = waiting == Replay(running=True) or isinstance(waiting, ProgramsMove)
        if (running, self._playback.speed) != self._shown:
            self._shown = running, self._playback.speed
            watch.show_icon("pause-fill" if running else ICONS["watch"])
            self.speed.configure(text=SPEEDS[self._playback.speed])
