"""Scrolling with the mouse wheel and the touchpad, in Tk 8.6 and Tk 9."""

import struct
import sys
import tkinter as tk
from collections.abc import Callable

Turned = Callable[[int], object]
"""Called for each notch, with 1 for down or right and -1 for up or left."""
SWIPE_PER_NOTCH = 120 if sys.platform == "win32" else 40
"""Windows measures a swipe in 120ths of a notch, and macOS in pixels."""


def on_wheel(
    widget: tk.Misc, down: Turned, across: Turned | None = None, zoom: Turned | None = None
) -> None:
    """Call `down` for the wheel, `across` with Shift or a sideways swipe, `zoom` with Ctrl."""
    _bind(widget, "", down, across)
    if across:
        _bind(widget, "Shift-", across, across)
    if zoom:
        _bind(widget, "Control-", zoom, None)


def _bind(widget: tk.Misc, held: str, turned: Turned, sideways: Turned | None) -> None:
    """Bind the wheel and the touchpad, for when a key is `held`."""
    widget.bind(f"<{held}MouseWheel>", lambda event: turned(-1 if event.delta > 0 else 1))
    if tk.TkVersion < 9:  # On X11 its wheel is two buttons. A touchpad acts as a wheel.
        widget.bind(f"<{held}Button-4>", lambda _: turned(-1))
        widget.bind(f"<{held}Button-5>", lambda _: turned(1))
    else:
        widget.bind(f"<{held}TouchpadScroll>", Swipe(sideways, turned).moved)


class Swipe:
    """Adds up a touchpad's many small movements into notches."""

    def __init__(self, across: Turned | None, down: Turned) -> None:
        """Start with no movement."""
        self._turned = across, down
        self._unused = [0, 0]

    def moved(self, event: "tk.Event[tk.Misc]") -> None:
        """Take one movement, whose `delta` holds x and y as two signed 16-bit numbers."""
        distances = struct.unpack(">hh", (event.delta & 0xFFFFFFFF).to_bytes(4))
        for axis, distance in enumerate(distances):
            self._unused[axis] -= distance
            while abs(self._unused[axis]) >= SWIPE_PER_NOTCH:
                way = 1 if self._unused[axis] > 0 else -1
                self._unused[axis] -= way * SWIPE_PER_NOTCH
                if turned := self._turned[axis]:
                    turned(way)
