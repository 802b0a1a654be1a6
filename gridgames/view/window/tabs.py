"""The bar at the top of the window: the app's name, the tabs, and the way back to the game."""

import tkinter as tk
from collections.abc import Callable

from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.surfaces import Frame, Rule
from gridgames.view.window.kit.text import Label
from gridgames.view.window.screen import ScreenHost, ScreenName
from gridgames.view.window.screens import SCREENS
from gridgames.view.window.theme import on_enter
from gridgames.view.words import wording

HEIGHT = 48
MARGIN = 14


class Tabs(Choices[ScreenName]):
    """Words in a row, with a line under the chosen one."""

    def span(self, index: int) -> tuple[int, int]:
        """Return where a tab starts, and its width."""
        margins = 2 * self.look.px(MARGIN)
        widths = [self.look.measure(tab.title, "Strong") + margins for tab in self.options]
        return sum(widths[:index]), widths[index]

    def _natural_size(self) -> tuple[int, int]:
        """Return the size of all the tabs together."""
        return sum(self.span(len(self.options) - 1)), self.look.px(HEIGHT)

    def _draw_option(self, option: Option[ScreenName], plate: Plate, left: int, width: int) -> None:
        """Draw one tab."""
        palette, px, height = self.look.palette, self.look.px, self.winfo_height()
        chosen = option.value == self.value
        if plate.ring or plate.fill == palette.hover:
            fill = self.paper if chosen else plate.fill
            self._lay(Plate(self.paper, fill, plate.ring, 2), left, px(8), width, height - px(16))
        if chosen:
            underline = Plate(self.paper, palette.accent)
            self._lay(underline, left + px(6), height - px(3), width - px(12), px(3))
        font, ink = ("Strong", palette.accent) if chosen else ("TkDefaultFont", palette.muted)
        self._write(option.title, left + width / 2, height / 2, width, font, ink)


class TabBar(Frame):
    """It stays while screens come and go under it, so that it can keep the focus."""

    def __init__(self, parent: tk.Misc, host: ScreenHost, entered: Callable[[], object]) -> None:
        """Offer every tab that the instructor has left on. Enter on one calls `entered`."""
        super().__init__(parent, host.look)
        self._host = host
        self.look = look = host.look
        self.back: Button | None = None
        Rule(self, look).pack(side="bottom", fill="x")
        name = Label(self, look, wording.APP_NAME, "Heading")
        name.pack(side="left", padx=(look.px(18), look.px(20)))
        tabs = [
            Option(name, tab)
            for name, (_, tab, feature) in SCREENS.items()
            if tab and (not feature or host.controller.config.allows(feature))
        ]
        self.tabs = Tabs(self, look, tabs, None, host.show_screen, "cards")
        self.tabs.pack(side="left")
        on_enter(self.tabs, entered)

    def show(self, name: ScreenName) -> int:
        """Stand at the top with one tab underlined, and return the height that is taken."""
        look, host = self.look, self._host
        self.tabs.show(self.tabs.options, name)
        if host.has_game and not self.back:
            self.back = Button(self, look, "Back to the game (Esc)", host.go_back, "link")
            self.back.pack(side="right", padx=look.px(10))
        height = look.px(HEIGHT) + max(1, look.px(1))
        self.place(relwidth=1, height=height)
        return height
