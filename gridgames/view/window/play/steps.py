"""The buttons that step through a game."""

import tkinter as tk

from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.screen import Host
from gridgames.view.window.toolbar import CommandButtons

ICONS = {
    "first": "skip-start-fill",
    "back": "chevron-left",
    "forward": "chevron-right",
    "last": "skip-end-fill",
}


class Steps(Frame):
    """One row, of a height that does not wait for the icons."""

    def __init__(self, parent: tk.Misc, host: Host) -> None:
        """Lay out the buttons."""
        super().__init__(parent, host.look)
        self.buttons = CommandButtons(host.look, host.controller, host.run)
        self.rowconfigure(0, minsize=host.look.px(32))
        for column, (word, icon) in enumerate(ICONS.items()):
            self.columnconfigure(column, weight=1, uniform="step")
            self.buttons.add(self, word, icon=icon).grid(row=0, column=column, sticky="nsew")

    def refresh(self) -> None:
        """Enable the buttons that can be used now."""
        self.buttons.refresh()
