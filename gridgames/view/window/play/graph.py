"""A review's graph of who stood to win after each move."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.controller.advice import MARKS
from gridgames.controller.coach import Review
from gridgames.engine.coach.review import Judgement
from gridgames.view.art.palette import PIECES
from gridgames.view.window.look import Look


class Graph(ttk.Canvas):
    """One bar for each move: filled where proven, and hollow where estimated."""

    def __init__(self, parent: tk.Misc, look: Look, go_to: Callable[[int], None]) -> None:
        """Call `go_to` with the number of each move that is clicked."""
        super().__init__(parent, autostyle=False, width=1, height=look.px(104), cursor="hand2")
        self.configure(background=look.palette.board, highlightthickness=0, takefocus=False)
        self._look, self._review, self._cursor = look, Review(1, {}), 0
        self._symbols: tuple[str, ...] = ()
        self.bind("<Configure>", lambda _: self._draw())
        for gesture in ("<Button-1>", "<B1-Motion>"):
            self.bind(gesture, lambda event: go_to(int(event.x / self._step) + 1))

    @property
    def _step(self) -> float:
        """The width of one move."""
        return self.winfo_width() / self._review.total

    def show(self, review: Review, symbols: tuple[str, ...], cursor: int) -> None:
        """Draw a review, with the move on the board singled out."""
        self._review, self._symbols, self._cursor = review, symbols, cursor
        self._draw()

    def _draw(self) -> None:
        """Draw the bars, the marks and the two captions."""
        self.delete("all")
        px, step, height = self._look.px, self._step, self.winfo_height()
        middle, reach = height / 2, height / 2 - px(18)
        if self._cursor:
            start = (self._cursor - 1) * step
            self.create_rectangle(
                start, px(17), start + max(2, step), height - px(17), outline="white", dash=(2, 2)
            )
        self.create_line(0, middle, self.winfo_width(), middle, fill=PIECES[-1])
        for number, found in self._review.judgements.items():
            lead, colour = self._lead(found)
            left, right = (number - 0.85) * step, (number - 0.15) * step
            box = left, middle - (lead * reach or 1), right, middle + (0 if lead else 1)
            self.create_rectangle(box, outline=colour, fill=colour if found.played.proven else "")
            if found.is_error:
                y = middle + (px(10) if lead > 0 else -px(10))
                text = MARKS[found.verdict]
                self.create_text((left + right) / 2, y, text=text, font="Strong", fill="white")
        two = len(self._symbols) == 2
        ends = (
            [f"{s} stands to win" for s in self._symbols]
            if two
            else ["Mover ahead", "Mover behind"]
        )
        self.create_text(px(4), px(1), text=ends[0], anchor="nw", font="Small", fill="white")
        self.create_text(
            px(4), height - px(1), text=ends[1], anchor="sw", font="Small", fill="white"
        )

    def _lead(self, found: Judgement) -> tuple[float, str]:
        """Return a bar's height and colour. Up is Player 1, or among more than two, the mover."""
        worth = found.played.worth
        if len(self._symbols) > 2:
            return worth, PIECES[found.player - 1]
        lead = worth if found.player == 1 else -worth
        return lead, PIECES[0] if lead > 0 else PIECES[1] if lead < 0 else "white"
