"""What the bots have printed."""

import tkinter as tk

from gridgames.controller.events import Printed
from gridgames.view.window.kit.surfaces import Card
from gridgames.view.window.kit.text import Page
from gridgames.view.window.screen import Host

MOST_LINES = 500


class BotOutput(Card):
    """The latest lines, under the moves."""

    def __init__(self, parent: tk.Misc, host: Host) -> None:
        """Start empty."""
        super().__init__(parent, host.look, padding=5)
        self.page = Page(self, host.look)
        self.page.configure(height=6, font="Small")
        self.page.pack(fill="x")

    def take_over(self, old: "BotOutput") -> None:
        """Keep what the panel that this one replaces has shown."""
        self._write(old.page.get("1.0", "end - 1 chars"))

    def add(self, event: Printed) -> None:
        """Show some more."""
        self._write(event.text)

    def _write(self, text: str) -> None:
        """Add text, and drop the oldest lines."""
        self.page.configure(state="normal")
        self.page.insert("end", text)
        self.page.delete("1.0", f"end - {MOST_LINES} lines")
        self.page.configure(state="disabled")
        self.page.see("end - 2 chars")
