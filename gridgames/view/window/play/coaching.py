"""The coach's panels, which exist only while there is something to show."""

import tkinter as tk

import ttkbootstrap as ttk

from gridgames.controller import advice
from gridgames.controller.coach import Review
from gridgames.controller.controller import Controller
from gridgames.engine.values import Analysis
from gridgames.model.setup import Setup
from gridgames.view.window.board import BEST_FEW
from gridgames.view.window.look import Look, wrap_to_width
from gridgames.view.window.play.graph import Graph
from gridgames.view.window.toolbar import CommandButtons, Run


class AnalysisPanel(ttk.Frame):
    """The best few moves, and the key to the board's captions."""

    def __init__(self, parent: tk.Misc, look: Look) -> None:
        """Lay out an empty list."""
        super().__init__(parent)
        ttk.Label(self, text="Analysis", font="Strong").pack(fill="x")
        self.best = ttk.Label(self, font="TkFixedFont", width=1)
        self.best.pack(fill="x")
        self._key = ttk.Label(self, text=advice.KEY, font="Small", foreground=look.palette.muted)
        wrap_to_width(self._key)

    def show(self, analysis: Analysis | None, setup: Setup, otherwise: str, brief: bool) -> None:
        """List the best moves, always in the same number of lines, and unless `brief`, the key."""
        if brief:
            self._key.pack_forget()
        else:
            self._key.pack(fill="x")
        values = advice.ranked(analysis)[:BEST_FEW] if analysis else []
        lines = [
            f"{n}. {advice.said(v.move):<9}{advice.label(v, setup)}"
            for n, v in enumerate(values, 1)
        ]
        lines = lines or [otherwise]
        self.best.configure(text="\n".join(lines + [""] * (BEST_FEW - len(lines))))


class ReviewPanel(ttk.Frame):
    """A review's progress, its graph, and its turning points in words."""

    def __init__(self, parent: tk.Misc, look: Look, controller: Controller, run: Run) -> None:
        """Lay out an empty review."""
        super().__init__(parent)
        self._controller = controller
        self._written: object = None
        self.summary = ttk.Label(self, font="Strong")
        wrap_to_width(self.summary)
        self._progress = ttk.Progressbar(self, bootstyle="primary thin")
        self.graph = Graph(self, look, controller.look_at)
        self.points = look.text(self)
        self.points.configure(spacing3=look.px(5), cursor="hand2")
        self.points.tag_configure("here", background=look.palette.accent)
        self.points.tag_configure("here", foreground=look.palette.on_accent)
        self.points.bind("<Button-1>", self._clicked)
        row = ttk.Frame(self)
        self._buttons = CommandButtons(look, controller, run)
        self._try = self._buttons.add(row, "try", "Try again", style="outline")
        self._try.pack(side="left")
        self._stop = self._buttons.add(row, "stop", "Close")
        self._stop.pack(side="right")
        self.columnconfigure(0, weight=1)
        self.rowconfigure(3, weight=1)
        for index, widget in enumerate((self.summary, self._progress, self.graph)):
            widget.grid(row=index, sticky="ew", pady=(0, look.px(5)))
        self.points.grid(row=3, sticky="nsew")
        row.grid(row=4, sticky="ew", pady=(look.px(5), 0))

    def show(self, review: Review) -> None:
        """Show the review as far as it has come. During a trial the answers are hidden."""
        match, trying = self._controller.match, not self._controller.in_match
        self.summary.configure(text=advice.summary(review))
        self._progress.configure(maximum=review.total, value=len(review.judgements))
        self.graph.show(review, match.setup.symbols, match.game.cursor)
        self._stop.configure(text="Stop trying" if trying else "Close" if review.done else "Cancel")
        self._try.configure(text="Next mistake" if trying else "Try again")
        self._buttons.refresh()
        self._errors = [] if trying else review.errors
        lines = [advice.turning_point(found, match.setup) for found in self._errors]
        if trying:
            lines = ["The answers are hidden while you try."]
        if lines != self._written:
            self._written = lines
            self.points.configure(state="normal")
            self.points.replace("1.0", "end", "\n".join(lines))
            self.points.configure(state="disabled")
        self.points.tag_remove("here", "1.0", "end")
        for line, found in enumerate(self._errors, 1):
            if found.number == match.game.cursor:
                self.points.tag_add("here", f"{line}.0", f"{line}.end")
                self.points.see(f"{line}.end")
                self.points.see(f"{line}.0")

    def _clicked(self, event: "tk.Event[tk.Text]") -> str:
        """Go to the turning point that was clicked."""
        line = int(self.points.index(f"@{event.x},{event.y}").partition(".")[0])
        if line <= len(self._errors):
            self._controller.look_at(self._errors[line - 1].number)
        return "break"
