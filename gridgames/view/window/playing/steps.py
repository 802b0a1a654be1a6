"""The buttons that step through a game, play it back, and set the speed of that."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.controller.playing import playback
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
    """One row, of a height that does not wait for the icons."""

    def __init__(self, parent: tk.Misc, host: ScreenHost) -> None:
        """Lay out the buttons."""
        super().__init__(parent, host.theme)
        self._host, self._shown = host, (False, 1.0)
        self.buttons = CommandButtons(host.theme, host.controller, host.run)
        self.speed = Button(self, host.theme, playback.SPEEDS[1], self._next_speed, "link")
        ttk.ToolTip(self.speed, text="The speed at which games are watched")
        row = [
            *(self.buttons.add(self, word, icon=icon) for word, icon in ICONS.items()),
            self.speed,
        ]
        self.speed.lift()  # Tab follows this order.
        self.rowconfigure(0, minsize=host.theme.px(32))
        for column, button in enumerate(row):
            self.columnconfigure(column, weight=1, uniform="step")
            button.configure(padding=0)
            button.grid(row=0, column=column, sticky="nsew")

    def _next_speed(self) -> None:
        """Go faster, or from the fastest, round to the slowest."""
        speeds = list(playback.SPEEDS)
        speed = speeds[
            (speeds.index(self._host.controller.playing.playback.speed) + 1) % len(speeds)
        ]
        with self._host.user_action():
            self._host.controller.playing.playback.set_speed(speed)

    def refresh(self) -> None:
        """Enable the buttons that can be used now, and show the speed and whether it is running."""
        controller, watch = self._host.controller, self.buttons.by_word["watch"]
        self.buttons.refresh()
        self.speed.enable(watch.instate(["!disabled"]))
        waiting = controller.waiting
        running = waiting == Replay(running=True) or isinstance(waiting, ProgramsMove)
        if (running, controller.playing.playback.speed) != self._shown:
            self._shown = running, controller.playing.playback.speed
            watch.show_icon("pause-fill" if running else ICONS["watch"])
            self.speed.configure(text=playback.SPEEDS[controller.playing.playback.speed])
