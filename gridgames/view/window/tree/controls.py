"""The bars above and below the tree: which search it is, and stepping through it."""

import tkinter as tk
from collections.abc import Callable
from typing import Literal

import ttkbootstrap as ttk

from gridgames.controller.tree.explorer import TreeExplorer
from gridgames.engine.minimax.plan import Order
from gridgames.view.window.kit.buttons import Button, Kind
from gridgames.view.window.kit.choices import Choices, Option
from gridgames.view.window.kit.surfaces import Frame
from gridgames.view.window.kit.text import Label
from gridgames.view.window.theme import Theme
from gridgames.view.window.tree.actions import ACTIONS
from gridgames.view.words import tree

Act = Callable[[str], object]
WAYS = {"none": "no pruning", Order.PLAIN: "with pruning", Order.CENTRE: "+ centre first"}


class _Bar(Frame):
    """A frame with buttons for the screen's actions."""

    def __init__(self, parent: tk.Misc, theme: Theme, act: Act, paper: str | None = None) -> None:
        """Have each button call `act` with its action's name."""
        super().__init__(parent, theme, paper, padding=(10, 3))
        self.theme, self._act = theme, act
        self.buttons: dict[str, Button] = {}

    def _add(self, row: tk.Misc, name: str, text: str, icon: str, kind: Kind = "link") -> Button:
        """Return a button, whose tip gives its key."""
        button = self.buttons[name] = Button(
            row, self.theme, text, lambda: self._act(name), kind, icon
        )
        ttk.ToolTip(button, text=f"{ACTIONS[name].label} ({ACTIONS[name].key})")
        return button


class SearchBar(_Bar):
    """The depth, and the three ways to search with the positions that each visits."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, act: Act, chosen: Callable[[str], object]
    ) -> None:
        """Call `chosen` with a key of WAYS when the user picks one."""
        super().__init__(parent, theme, act)
        self._add(self, "leave", "Game", "chevron-left").pack(side="left", padx=(0, theme.px(6)))
        self._add(self, "shallower", "", "dash-lg").pack(side="left")
        self.depth = Label(self, theme, font="heading")
        self.depth.pack(side="left")
        self._add(self, "deeper", "", "plus-lg").pack(side="left")
        self._add(self, "menu", "More", "three-dots-vertical").pack(
            side="right", padx=(theme.px(4), 0)
        )
        self.ways = Choices(self, theme, self._ways_with({}), None, chosen)
        self.ways.pack(side="right")
        heading = Label(self, theme, "Positions\nvisited", "small", theme.palette.muted)
        heading.configure(justify="right")
        self._extras: dict[tk.Widget, Literal["left", "right"]] = {
            heading: "right",
            self._add(self, "root", "Make root", "diagram-3"): "left",
            self._add(self, "unroot", "", "arrow-90deg-up"): "left",
            self._add(self, "picture", "", "image"): "left",
        }
        for last in (self.ways, self.buttons["menu"]):
            last.tk.call("raise", last)  # Tab goes by the order of stacking.
        for growing in (self, self.depth, self.ways):
            growing.bind("<Configure>", lambda _: self._fit_extras(), add=True)

    def _fit_extras(self) -> None:
        """Show as many of the extras as there is room for. The menu has them all."""
        needed = (w.winfo_reqwidth() for w in self.pack_slaves() if w not in self._extras)
        room, gap = self.winfo_width() - sum(needed) - self.theme.px(36), self.theme.px(4)
        for extra, side in self._extras.items():
            room -= extra.winfo_reqwidth() + 2 * gap
            if room >= 0:
                extra.pack(side=side, padx=gap)
            else:
                extra.pack_forget()

    def _ways_with(self, counts: dict[Order | None, int | None]) -> list[Option[str]]:
        """Return each way to search, with its count if that is known yet."""
        titles = {order or "none": f"{n:,}" if n else "too many" for order, n in counts.items()}
        return [Option(way, titles.get(way, "…"), note) for way, note in WAYS.items()]

    def show(self, explorer: TreeExplorer) -> None:
        """Show the search that has been asked for."""
        wanted, plan = explorer.wanted, explorer.plan
        same_tree = (wanted.position, wanted.depth) == (plan.position, plan.depth)
        options = self._ways_with(explorer.counts if same_tree else {})
        way = wanted.order if wanted.pruning else "none"
        if (options, way) != (self.ways.options, self.ways.value):
            self.ways.show(options, way)
        self.depth.show(f"Depth {wanted.depth}")
        self.buttons["root"].enable(explorer.browser.selected.parent)
        self.buttons["unroot"].enable(explorer.game.cursor)


class StepBar(_Bar):
    """The sentence for the step, and the buttons that step."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, act: Act, seek: Callable[[float], object]
    ) -> None:
        """Call `seek` with a share of the search when its bar is clicked or dragged."""
        super().__init__(parent, theme, act, theme.palette.panel)
        # A fixed height, so that the tree stays still as the sentences change.
        stage = Frame(self, theme)
        stage.configure(height=2 * theme.line_height("heading") + theme.px(4))
        stage.pack(fill="x")
        self.caption = Label(stage, theme, font="heading")
        self.caption.place(x=0, y=0)
        stage.bind("<Configure>", lambda _: self._say(self.caption.text))
        row = Frame(self, theme)
        row.pack(fill="x")
        self._add(row, "start", "", "skip-start-fill").pack(side="left")
        self._add(row, "back", "", "caret-left-fill").pack(side="left")
        self._add(row, "step", "Step (Space)", "", "primary").pack(side="left", padx=theme.px(4))
        self._add(row, "run", "Run", "play-fill").pack(side="left")
        self._add(row, "speed", "", "").pack(side="left")
        self._add(row, "cut", "Next cut-off", "scissors").pack(side="left")
        self.cancel = self._add(row, "cancel", "Cancel", "", "outline")
        self.place_in_search = Label(row, theme, colour=theme.palette.muted)
        self.place_in_search.pack(side="right")
        self.progress = ttk.Progressbar(row, maximum=1, length=1, bootstyle=f"@{row.paper}")
        self.progress.configure(cursor="hand2")
        self.progress.pack(side="left", fill="x", expand=True, padx=theme.px(10))
        for gesture in ("<Button-1>", "<B1-Motion>"):
            self.progress.bind(gesture, lambda event: seek(event.x / event.widget.winfo_width()))
        self._running = False

    def _say(self, text: str) -> None:
        """Show a caption in the largest font in which all of it fits."""
        stage = self.caption.master
        self.caption.show(text)
        for font in ("heading", "prompt", "strong", "small_strong"):
            self.caption.configure(font=font, wraplength=stage.winfo_width() - 4)
            if self.caption.winfo_reqheight() <= stage.winfo_reqheight():
                break

    def show(self, explorer: TreeExplorer, running: bool, speed: str) -> None:
        """Show the step in hand, or how far a search has got."""
        browser, symbols = explorer.browser, explorer.setup.symbols
        if explorer.searching:
            record = explorer.progress
            self._say(tree.searching(record))
            self.progress["value"] = record.share_done if record else 0
            self.place_in_search.show("")
            self.cancel.pack(side="right", before=self.place_in_search)
        else:
            self._say(tree.on_screen(browser, symbols))
            self.progress["value"] = browser.step / browser.last_step
            self.place_in_search.show(f"Visited {browser.visited:,}")
            self.cancel.pack_forget()
        self.buttons["speed"].configure(text=speed)
        self.buttons["cut"].enable(browser.record.cuts)
        if running != self._running:
            self._running = running
            self.buttons["run"].configure(text="Pause" if running else "Run")
            self.buttons["run"].show_icon("pause-fill" if running else "play-fill")
