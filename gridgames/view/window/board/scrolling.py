"""The scroll bars and zoom buttons of a board that is too large to show well at once."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gridgames.language import _
from gridgames.view.art.board import rim
from gridgames.view.window.board.layout import BoardLayout
from gridgames.view.window.kit.buttons import Button
from gridgames.view.window.kit.surfaces import Canvas


class Scrolling:
    """The controls to the right of the board and under it."""

    def __init__(
        self, canvas: Canvas, scroll: Callable[[int, int], object], zoom: Callable[[int], object]
    ) -> None:
        """Call `scroll` with the rows and columns to go by, and `zoom` with 1 or -1."""
        self._canvas, self._scroll = canvas, scroll
        self.closer = self._zoom_button("+", partial(zoom, 1), _("Closer (Ctrl+Up)"))
        self.further = self._zoom_button("−", partial(zoom, -1), _("Further (Ctrl+Down)"))
        self.down = ttk.Scrollbar(canvas, bootstyle="round", command=partial(self._dragged, True))
        self.across = ttk.Scrollbar(
            canvas, bootstyle="round", orient="horizontal", command=partial(self._dragged, False)
        )

    def _zoom_button(self, sign: str, command: Callable[[], object], tip: str) -> Button:
        """Return a button that leaves the focus in the entry box."""
        button = Button(self._canvas, self._canvas.theme, sign, command, "link")
        button.configure(takefocus=False)
        ttk.ToolTip(button, text=tip)
        return button

    def hide(self) -> None:
        """Hide the buttons and the bars."""
        for widget in (self.closer, self.further, self.down, self.across):
            widget.place_forget()

    def lay_out(self, layout: BoardLayout) -> None:
        """Place the controls, and cover the part of the board that is scrolled out of sight."""
        canvas, px, edge = self._canvas, self._canvas.theme.px, rim(layout.cell)
        left, top = layout.left - edge, layout.top - edge
        right, bottom = layout.right, layout.bottom
        self.hide()
        for index, button in enumerate((self.closer, self.further)):
            button.place(x=right + px(2), y=top + index * px(28), width=px(32), height=px(28))
        if layout.rows < layout.rules.rows:
            self.down.place(x=right + px(18), y=top + px(60), anchor="n")
            self.down.place(height=bottom - top - px(60))
        if layout.columns < layout.rules.columns:
            self.across.place(x=left, y=bottom + layout.pop_band + px(2), width=right - left)
        if layout.scrolls:
            width, height, half = canvas.winfo_width(), canvas.winfo_height(), edge / 2
            sides = (0, 0, width, top), (0, bottom, width, height), (0, 0, left, height)
            for side in (*sides, (right, 0, width, height)):
                canvas.create_rectangle(side, fill=canvas.paper, width=0)
            frame = left + half, top + half, right - half, bottom - half
            canvas.create_rectangle(frame, outline=canvas.theme.palette.board, width=edge)

    def show(self, layout: BoardLayout) -> None:
        """Move the bars to the part that is in sight."""
        self._layout, rules = layout, layout.rules
        rows, columns = layout.rows_in_sight, layout.columns_in_sight
        self.down.set(rows.start / rules.rows, rows.stop / rules.rows)
        self.across.set(columns.start / rules.columns, columns.stop / rules.columns)

    def _dragged(self, down: bool, how: str, amount: str, unit: str = "") -> None:
        """Handle a scroll bar: go to a fraction of the board, or move by cells or pages."""
        layout = self._layout
        seen = layout.rows_in_sight if down else layout.columns_in_sight
        if how == "moveto":
            whole = layout.rules.rows if down else layout.rules.columns
            cells = round(float(amount) * whole) - seen.start
        else:
            cells = int(amount) * (len(seen) if unit == "pages" else 1)
        self._scroll(*((cells, 0) if down else (0, cells)))
