"""Timers with names, so that one can replace another and all can be stopped together."""

import tkinter as tk
from collections.abc import Callable

FIRST_FRAME_MS = 60
"""How long slow work waits, so that the first frame is painted before it."""


class Timers:
    """The timers of one widget."""

    def __init__(self, widget: tk.Misc) -> None:
        """Start with none running."""
        self._widget = widget
        self._running: dict[str, str] = {}

    def start(self, name: str, delay_ms: int, action: Callable[[], object]) -> None:
        """Do something after a delay, in place of anything waiting under the same name."""

        def fire() -> None:
            """Remove the timer, and run its action."""
            del self._running[name]
            action()

        self.cancel(name)
        self._running[name] = self._widget.after(delay_ms, fire)

    def cancel(self, name: str) -> None:
        """Stop a timer, if it is running."""
        if name in self._running:
            self._widget.after_cancel(self._running.pop(name))

    def cancel_all(self) -> None:
        """Stop every timer."""
        for name in list(self._running):
            self.cancel(name)
