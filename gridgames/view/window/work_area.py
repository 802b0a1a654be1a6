"""The part of the screen that the task bar leaves free, and where a window goes in it."""

import sys
from typing import NamedTuple, Self

# At 100%, for systems that cannot be asked.
PANEL, TITLE_AND_MENU, BORDER = 48, 64, 4
WIDEST_MONITOR = 2.5
"""A screen that is wider than this, for its height, is several monitors side by side."""


class WorkArea(NamedTuple):
    """A rectangle of the screen, and how much a window's frame and menu add to its size."""

    left: int
    top: int
    width: int
    height: int
    frame_width: int
    frame_height: int

    @classmethod
    def of_screen(cls, width: int, height: int, density: float) -> Self:
        """Return the main monitor's work area. Except on Windows, it is an estimate."""
        if sys.platform == "win32":
            import ctypes
            from ctypes import wintypes

            get_work_area, caption, menu, sizing_border, padding = 0x30, 4, 15, 32, 92
            area, system = wintypes.RECT(), ctypes.windll.user32
            if system.SystemParametersInfoW(get_work_area, 0, ctypes.byref(area), 0):
                metric = system.GetSystemMetrics
                borders = 2 * (metric(sizing_border) + metric(padding))
                size = area.right - area.left, area.bottom - area.top
                frame = borders, borders + metric(caption) + metric(menu)
                return cls(area.left, area.top, *size, *frame)
        if width > height * WIDEST_MONITOR:
            width = height * 16 // 9
        panel, title, border = (round(n * density) for n in (PANEL, TITLE_AND_MENU, BORDER))
        return cls(0, panel // 2, width, height - panel, 2 * border, title)

    @property
    def room(self) -> tuple[int, int]:
        """The largest size that a window's inside can have."""
        return self.width - self.frame_width, self.height - self.frame_height

    def centred(self, width: int, height: int) -> tuple[int, int, int, int]:
        """Return the width, height, x and y of a centred window, made smaller if it must be."""
        spare_x, spare_y = max(0, self.room[0] - width), max(0, self.room[1] - height)
        size = self.room[0] - spare_x, self.room[1] - spare_y
        return *size, self.left + spare_x // 2, self.top + spare_y // 2

    def moved_inside(self, width: int, height: int, x: int, y: int) -> tuple[int, int]:
        """Return the nearest corner that keeps a window inside, unless it is on another monitor."""
        if not (self.left <= x < self.left + self.width and y < self.top + self.height):
            return x, y
        return min(x, self.left + self.room[0] - width), min(y, self.top + self.room[1] - height)
