"""The column beside the board: the players, the moves, and what the coach or a bot says."""

import tkinter as tk
from typing import TYPE_CHECKING

import ttkbootstrap as ttk

from gridgames.controller.controller import Controller
from gridgames.view.window.look import Look
from gridgames.view.window.play.history import History
from gridgames.view.window.play.scoreboard import Scoreboard
from gridgames.view.window.toolbar import CommandButtons, Run

if TYPE_CHECKING:
    from gridgames.view.window.play.coaching import AnalysisPanel, ReviewPanel

NARROW, WIDE = 232, 330
ANALYSIS_HEIGHT, REVIEW_HEIGHT = 120, 440
"""The heights that they need, the review together with the list of moves."""
PRINTED_LINES = 500
STEPS = {
    "first": "skip-start-fill",
    "back": "caret-left-fill",
    "forward": "caret-right-fill",
    "last": "skip-end-fill",
}
_SCORE, _HISTORY, _STEPS, _ANALYSIS, _REVIEW, _PRINTED = range(6)


class Sidebar(ttk.Frame):
    """Its extra panels are built when first needed, so that plain play never pays for them."""

    def __init__(self, parent: tk.Misc, look: Look, controller: Controller, run: Run) -> None:
        """Lay out the players and the moves."""
        super().__init__(parent, width=look.px(NARROW))
        self._look, self._controller, self._run = look, controller, run
        self.analysis: AnalysisPanel | None = None
        self.review: ReviewPanel | None = None
        self.printed: tk.Text | None = None
        self.grid_propagate(False)
        self.columnconfigure(0, weight=1)
        self.rowconfigure(_HISTORY, weight=1)
        self.scoreboard = Scoreboard(self, look, controller.match.setup)
        self.scoreboard.grid(row=_SCORE, sticky="ew")
        self.history = History(self, look, controller.look_at)
        self.history.rewrite(controller.match)
        self.history.grid(row=_HISTORY, sticky="nsew", pady=look.px(4))
        self.bind("<Configure>", lambda _: self._make_room())
        steps = ttk.Frame(self)
        steps.grid(row=_STEPS)
        self._buttons = CommandButtons(look, controller, run)
        for word, icon in STEPS.items():
            self._buttons.add(steps, word, icon=icon).pack(side="left", padx=look.px(4))

    def refresh(self) -> None:
        """Show the match and the coach as they stand."""
        match = self._controller.match
        self.scoreboard.show(match)
        self.history.show(match, self._show_review())
        self._buttons.refresh()
        self._show_analysis()
        self._make_room()

    def _make_room(self) -> None:
        """Hide the players while a review needs their space."""
        coach = self._controller.coach
        taken = self.scoreboard.winfo_reqheight() + self._look.px(ANALYSIS_HEIGHT) * coach.analysing
        if coach.review and self.winfo_height() - taken < self._look.px(REVIEW_HEIGHT):
            self.scoreboard.grid_remove()
        elif not self.scoreboard.winfo_manager():
            self.scoreboard.grid()

    def _show_analysis(self) -> None:
        """Add, update or remove the analysis."""
        coach, match = self._controller.coach, self._controller.match
        if coach.shows_analysis:
            if not self.analysis:
                from gridgames.view.window.play.coaching import AnalysisPanel

                self.analysis = AnalysisPanel(self, self._look)
            self.analysis.grid(row=_ANALYSIS, sticky="ew", pady=self._look.px(4))
            otherwise = "The game is over." if match.game.position.over else "Thinking..."
            self.analysis.show(coach.analysis, match.setup, otherwise, brief=bool(coach.review))
        elif self.analysis:
            self.analysis.grid_forget()

    def _show_review(self) -> dict[int, str]:
        """Add, update or remove the review, and return its marks for the list of moves."""
        review = self._controller.coach.review
        if bool(review) != bool(self.review and self.review.winfo_manager()):
            self.configure(width=self._look.px(WIDE if review else NARROW))
            self.rowconfigure(_REVIEW, weight=3 if review else 0)
        if not review:
            if self.review:
                self.review.grid_forget()
            return {}
        from gridgames.controller import advice
        from gridgames.view.window.play.coaching import ReviewPanel

        if not self.review:
            self.review = ReviewPanel(self, self._look, self._controller, self._run)
        self.review.grid(row=_REVIEW, sticky="nsew")
        self.review.show(review)
        return {found.number: advice.mark(found) for found in review.errors}

    def add_printed(self, text: str) -> None:
        """Show some more of what the bots have printed."""
        if not self.printed:
            frame = ttk.Labelframe(self, text="Printed by bots", padding=self._look.px(4))
            frame.grid(row=_PRINTED, sticky="ew")
            self.printed = self._look.text(frame)
            self.printed.configure(height=7, font="Small")
            self.printed.pack(fill="x")
        self.printed.configure(state="normal")
        self.printed.insert("end", text)
        self.printed.delete("1.0", f"end - {PRINTED_LINES} lines")
        self.printed.configure(state="disabled")
        self.printed.see("end - 2 chars")
