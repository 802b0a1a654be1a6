"""The bar at the top of the window: the app's name, the tabs, and the way back to the game."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.language import _
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.kit.text import Label
from gridgames.view.window.screen import ScreenHost, ScreenName
from gridgames.view.window.screens import SCREENS
from gridgames.view.window.theme import on_enter
from gridgames.view.words import playing

HEIGHT = 48


class Tabs(Choices[ScreenName]):
    """Words in a row, of which the chosen one is tinted and bold."""

    def _style(self) -> str:
        """Return the name of the tabs' style."""
        palette = self.theme.palette
        return self.theme.style(
            "tab.primary.Ghost.Toolbutton",
            font={"selected": "strong"},
            foreground={"selected": palette.accent, "": palette.muted},
            background={"hover !selected": palette.hover},
            padding=self.theme.padding(12, 8),
            relief={"focus": "raised"},
            **dict.fromkeys(("bordercolor", "lightcolor", "darkcolor"), palette.accent),
        )

    def _place_button(self, button: ttk.Radiobutton, index: int) -> None:
        """Let each tab be only as wide as its own title needs."""
        button.grid(row=0, column=2 * index, sticky="ew")


class TabBar(Frame):
    """The bar is kept when the screen changes, so that it can keep the focus."""

    def __init__(self, parent: tk.Misc, host: ScreenHost, entered: Callable[[], object]) -> None:
        """Offer every tab that the instructor has left on. Enter on one calls `entered`."""
        super().__init__(parent, host.theme)
        self._host = host
        theme = host.theme
        self.back: Button | None = None
        ttk.Separator(self).pack(side="bottom", fill="x")
        name = Label(self, theme, playing.APP_NAME, "heading")
        name.pack(side="left", padx=(theme.px(18), theme.px(20)))
        tabs = [
            Option(name, _(tab))
            for name, (tab, feature) in SCREENS.items()
            if tab and (not feature or host.controller.config.allows(feature))
        ]
        self.tabs = Tabs(self, theme, tabs, None, host.show_screen)
        self.tabs.pack(side="left")
        on_enter(self.tabs, entered)

    def show(self, name: ScreenName) -> int:
        """Show the bar at the top with one tab chosen, and return its height."""
        theme, host = self.theme, self._host
        self.tabs.show(self.tabs.options, name)
        if host.has_game and not self.back:
            self.back = Button(self, theme, _("Back to the game (Esc)"), host.go_back, "link")
            self.back.pack(side="right", padx=theme.px(10))
        height = theme.px(HEIGHT) + max(1, theme.px(1))
        self.place(relwidth=1, height=height)
        return height
