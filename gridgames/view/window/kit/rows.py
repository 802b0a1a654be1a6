"""A list of any length for the keyboard and the mouse. Only the rows in sight are drawn."""

import tkinter as tk
from collections.abc import Callable
from typing import Literal

from PIL import ImageTk

from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.theme import FontName, Theme, add_scrollbar, on_enter
from gridgames.view.window.wheel import on_wheel

SCROLLBAR = 12
WHEEL = 90
"""How far a notch of the wheel scrolls, at 100%."""

Anchor = Literal["w", "e", "center"]


class Row:
    """One row to draw on. Lengths are screen pixels from its top left corner."""

    def __init__(
        self, canvas: Canvas, index: int, box: tuple[int, int, int, int], selected: bool
    ) -> None:
        """Cover the part of a canvas that `box` gives as left, top, width and height."""
        self.index, self.selected = index, selected
        self.left, self.top, self.width, self.height = box
        self.paper = canvas.theme.palette.tint if selected else canvas.paper
        self.font: FontName = "strong" if selected else "TkDefaultFont"
        self.items: list[int] = []
        self.texts: list[str] = []
        self._canvas = canvas
        self._images: list[ImageTk.PhotoImage] = []

    def _at(self, x: float, y: float | None) -> tuple[float, float]:
        """Return a point on the canvas. With no `y` it is half way down the row."""
        return self.left + x, self.top + (self.height / 2 if y is None else y)

    def text(
        self,
        x: float,
        text: str,
        width: float | None = None,
        font: FontName = "TkDefaultFont",
        colour: str | None = None,
        anchor: Anchor = "w",
        y: float | None = None,
    ) -> None:
        """Write a line, with an ellipsis if it is wider than `width`."""
        canvas, theme = self._canvas, self._canvas.theme
        text = text if width is None else theme.fit(text, font, width)
        ink = colour or theme.palette.text
        self.texts.append(text)
        self.items.append(
            canvas.create_text(self._at(x, y), text=text, font=font, fill=ink, anchor=anchor)
        )

    def image(
        self, x: float, image: ImageTk.PhotoImage, anchor: Anchor = "w", y: float | None = None
    ) -> None:
        """Show a picture, and keep it for as long as the row is in sight."""
        self._images.append(image)
        self.items.append(self._canvas.create_image(self._at(x, y), image=image, anchor=anchor))

    def bar(self, left: float, right: float, thickness: int, colour: str) -> None:
        """Draw a horizontal line."""
        ends = self._at(left, None), self._at(right, None)
        self.items.append(self._canvas.create_line(*ends, width=thickness, fill=colour))

    def dot(self, x: float, size: int, colour: str) -> None:
        """Draw a dot, centred on `x`."""
        plate = Plate(self.paper, colour, radius=size)
        self.image(x, self._canvas.theme.plate(plate, size, size), "center")


class RowList(Canvas):
    """A scrolling list that calls `draw` for each visible row. It has no size of its own."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        row_height: int,
        draw: Callable[[Row], object],
        selected: Callable[[int], object] | None = None,
        activated: Callable[[int], object] | None = None,
    ) -> None:
        """Call `selected` when the user moves to a row, and `activated` on Enter or a double click.

        `row_height` is in pixels at 100%.
        """
        super().__init__(parent, theme)
        self.count, self.columns = 0, 1
        self.index: int | None = None  # type: ignore[assignment]  # Canvas.index is for text.
        self.drawn: dict[int, Row] = {}
        self._pitch, self._draw = theme.px(row_height), draw
        self._selected, self._activated = selected, activated
        self._focused = False
        self._row_width = 0
        self._plates: dict[bool, ImageTk.PhotoImage] = {}
        self.configure(takefocus=True, cursor="hand2", yscrollincrement=self._pitch)
        add_scrollbar(self, self._fill)
        notch = max(1, round(WHEEL / row_height))
        on_wheel(self, lambda way: self.yview_scroll(way * notch, "units"))
        on_enter(self, self._activate)
        self.bind("<Configure>", self._resized)
        self.bind("<Button-1>", self._clicked)
        self.bind("<Double-Button-1>", self._clicked_twice)
        self.bind("<Key>", self._key)
        self.bind("<FocusIn>", lambda _: self._focus(True))
        self.bind("<FocusOut>", lambda _: self._focus(False))

    def show(self, count: int, *, since: int = 0, columns: int = 1) -> None:
        """Show `count` rows in some `columns`. Rows before `since` need no redrawing."""
        self.count, since = count, since if columns == self.columns else 0
        self.columns = columns
        if self.index is not None and self.index >= count:
            self.index = count - 1 if count else None
        whole = -(-count // columns) * self._pitch
        bar = self.theme.px(SCROLLBAR) if whole > self.winfo_height() else 0
        if (width := (self.winfo_width() - bar) // columns) != self._row_width:
            self._row_width, since = width, 0
            self._plates.clear()
        # Scrolling goes by whole rows, so the pixels that are left over go after the last.
        end = max(whole + self.winfo_height() % self._pitch, self.winfo_height())
        self.configure(scrollregion=(0, 0, 0, end))
        self._redraw([index for index in self.drawn if index >= since])

    def open_by_click(self) -> None:
        """Have one click call `activated`. The second of a double click then does nothing."""

        def released(event: "tk.Event[tk.Canvas]") -> None:
            """Activate the row if the mouse is released where it was pressed."""
            if self._index_at(event) == self.index:
                self._activate()

        self.bind("<ButtonRelease-1>", released)
        for gesture in ("<Double-Button-1>", "<Double-ButtonRelease-1>"):
            self.bind(gesture, lambda _: None)

    def redraw(self) -> None:
        """Draw the rows in sight again, because what they say has changed."""
        self._redraw(list(self.drawn))

    def select(self, index: int | None) -> None:
        """Highlight a row and bring it into sight, without calling `selected`."""
        before, self.index = self.index, index if index is not None and index < self.count else None
        self._see()
        self._redraw([before, self.index] if before != self.index else [])

    def step(self, rows: int) -> None:
        """Move the highlight down or up, as the user would."""
        if self.count:
            start = self.index if self.index is not None else -1 if rows > 0 else 0
            self._pick(max(0, min(self.count - 1, start + rows)))

    def _pick(self, index: int) -> None:
        """Highlight a row, and call `selected`."""
        self.select(index)
        if self._selected:
            self._selected(index)

    def _activate(self) -> None:
        """Call `activated` with the highlighted row."""
        if self._activated and self.index is not None:
            self._activated(self.index)

    @property
    def _page(self) -> int:
        """How many whole rows are in sight."""
        return max(1, self.winfo_height() // self._pitch)

    def _see(self) -> None:
        """Scroll as little as brings the highlighted row into sight."""
        if self.index is not None and self.winfo_height() > 1:
            line = self.index // self.columns - int(self.canvasy(0)) // self._pitch
            if distance := min(line, 0) or max(line - self._page + 1, 0):
                self.yview_scroll(distance, "units")

    def _redraw(self, indexes: list[int] | list[int | None]) -> None:
        """Draw some rows again."""
        for index in indexes:
            if index in self.drawn:
                self.delete(*self.drawn.pop(index).items)
        self._fill()

    def _fill(self) -> None:
        """Draw the rows that have come into sight, and drop those that have left it."""
        if self._row_width <= 1:
            return
        first = max(0, int(self.canvasy(0)) // self._pitch) * self.columns
        wanted = range(first, min(self.count, first + (self._page + 1) * self.columns))
        for index in [index for index in self.drawn if index not in wanted]:
            self.delete(*self.drawn.pop(index).items)
        for index in (index for index in wanted if index not in self.drawn):
            line, column = divmod(index, self.columns)
            box = column * self._row_width, line * self._pitch, self._row_width, self._pitch
            row = self.drawn[index] = Row(self, index, box, index == self.index)
            if row.selected:
                row.image(0, self._highlight())
            self._draw(row)

    def _highlight(self) -> ImageTk.PhotoImage:
        """Return the selected row's background, which has an outline with the focus."""
        if self._focused not in self._plates:
            palette = self.theme.palette
            plate = Plate(self.paper, palette.tint, palette.accent if self._focused else "")
            self._plates[self._focused] = self.theme.plate(plate, self._row_width, self._pitch)
        return self._plates[self._focused]

    def _resized(self, event: object) -> None:
        """Draw at the new size."""
        self.show(self.count, since=self.count, columns=self.columns)
        self._see()

    def _focus(self, focused: bool) -> None:
        """Show whether this list has the focus."""
        self._focused = focused
        self._redraw([self.index])

    def _index_at(self, event: "tk.Event[tk.Canvas]") -> int:
        """Return the row under the mouse, which may lie beyond the last."""
        column = min(self.columns - 1, event.x // max(1, self._row_width))
        return int(self.canvasy(event.y)) // self._pitch * self.columns + column

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> bool:
        """Pick the row that was clicked, and return whether there is one."""
        index = self._index_at(event)
        if self.getboolean(self.cget("takefocus")):
            self.focus_set()
        if found := 0 <= index < self.count:
            self._pick(index)
        return found

    def _clicked_twice(self, event: "tk.Event[tk.Canvas]") -> None:
        """Activate the row that was clicked."""
        if self._clicked(event):
            self._activate()

    def _key(self, event: "tk.Event[tk.Canvas]") -> None:
        """Move the highlight by a row, by a page or to an end."""
        page, whole = self._page, self.count
        steps = {"up": -1, "down": 1, "prior": -page, "next": page, "home": -whole, "end": whole}
        if step := steps.get(event.keysym.lower()):
            self.step(step * self.columns)
