"""What the tab's pages have in common."""

import tkinter as tk
from collections.abc import Callable

from gridgames.controller.classroom.class_tab import ClassTab
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.screen import Screen

MARGIN = 20


class TabPage(Frame):
    """Fills the tab, and shows one stage of what is on the desk."""

    home: tk.Widget

    def __init__(self, screen: Screen, desk: ClassTab, changed: Callable[[], object]) -> None:
        """Call `changed` after anything is done to the desk."""
        super().__init__(screen, screen.theme)
        self.host, self.theme, self.desk, self._changed = screen.host, screen.theme, desk, changed

    def act(self, action: Callable[[], object]) -> None:
        """Do something that may be refused, and show what came of it."""
        with self.host.user_action():
            action()
        self._changed()

    def refresh(self) -> None:
        """Follow the desk."""
