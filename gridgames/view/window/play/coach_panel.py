"""The coach's place in the side panel."""

import tkinter as tk

from gridgames.controller import advice
from gridgames.view.window.kit.surfaces import Card, Frame
from gridgames.view.window.play.coaching import AnalysisPanel, ReviewPanel
from gridgames.view.window.play.history import MoveNote
from gridgames.view.window.screen import Host


class CoachPanel(Frame):
    """Stands between the players and the moves while there is a hint, an analysis or a review."""

    def __init__(self, parent: tk.Misc, host: Host) -> None:
        """Lay out the empty panels."""
        super().__init__(parent, host.look)
        self._controller = host.controller
        self._card = Card(self, host.look)
        self.analysis = AnalysisPanel(self._card, host.look)
        self.review = ReviewPanel(self._card, host.look, host.controller, host.run)

    def show(self, room: int) -> None:
        """Show what the coach has, asking for no more than `room` pixels of height."""
        coach, match = self._controller.coach, self._controller.match
        for panel in (self._card, self.analysis, self.review):
            panel.pack_forget()
        if coach.shows_analysis:
            otherwise = "The game is over." if match.game.position.over else "Thinking..."
            self.analysis.show(coach.analysis, match.setup, otherwise, brief=bool(coach.review))
            self.analysis.pack(fill="x")
        if coach.review:
            self.review.show(coach.review)
            self.review.pack(fill="both", expand=True)
        self.configure(height=room if coach.review else 1)
        self.pack_propagate(not coach.review)
        if coach.review or coach.shows_analysis:
            self._card.pack(fill="both", expand=True)

    def notes(self) -> dict[int, MoveNote]:
        """Return what to write beside the moves, by their numbers."""
        review = self._controller.coach.review
        errors = review.errors if review else []
        return {found.number: MoveNote(advice.MARKS[found.verdict]) for found in errors}
