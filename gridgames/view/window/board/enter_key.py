"""Telling a new press of Enter from the repeats of a key that is held down."""

import tkinter as tk
from collections.abc import Callable

SHORTEST_GAP_MS = 50
"""No finger presses a key again so soon after letting go of it."""


class EnterKey:
    """Both Enter keys of one widget.

    Windows repeats a held key with no release in between. X11 sends a release just before each.
    """

    def __init__(self, widget: tk.Misc, pressed: Callable[[bool], object]) -> None:
        """Call `pressed` for each press, with whether it is a repeat."""
        self._pressed = pressed
        self._is_down = False
        self._released_at = -SHORTEST_GAP_MS
        for key in ("Return", "KP_Enter"):  # data
            widget.bind(f"<{key}>", self._press)
            widget.bind(f"<KeyRelease-{key}>", self._release)
        widget.bind("<FocusOut>", self._lose_focus)

    def _press(self, event: "tk.Event[tk.Misc]") -> str:
        """Report a press, and stop Tk from passing the key on."""
        repeats = self._is_down or 0 <= event.time - self._released_at < SHORTEST_GAP_MS
        self._is_down = True
        self._pressed(repeats)
        return "break"

    def _release(self, event: "tk.Event[tk.Misc]") -> None:
        """Note when the key came up."""
        self._is_down, self._released_at = False, event.time

    def _lose_focus(self, event: object) -> None:
        """Count the key as up, since another widget will get its release."""
        self._is_down = False
