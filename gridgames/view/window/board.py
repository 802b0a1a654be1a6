"""The canvas of cells. It holds no rules: it is told what to show and which moves are legal."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import ttkbootstrap as ttk
from PIL import ImageTk

from gridgames.model import Board, Cell, Move, Pop, Position
from gridgames.model.events import Played
from gridgames.view.art.board import Overrides, draw_board, rim
from gridgames.view.art.palette import GUIDE
from gridgames.view.art.sprites import Face, Mark, Sprites
from gridgames.view.window.animation import Fall
from gridgames.view.window.layout import Layout
from gridgames.view.window.look import Look

GUIDES_FROM = 20
BEST_FEW = 5
MOST_CAPTIONS = 30
ROOMY_CELL = 46
"""The smallest cell, at 100%, with room for a caption or a word."""

Font = tuple[str, int, str]


class Caption(NamedTuple):
    """The analysis of one move, in a word or two."""

    move: Move
    text: str
    proven: bool
    best: bool


class Scene(NamedTuple):
    """All that the board shows. `targets` lists the moves that can be clicked."""

    position: Position
    overrides: Overrides
    targets: Callable[[], Sequence[Move]]
    captions: Sequence[Caption] = ()
    """The best move's first."""
    hinted: Move | None = None


class BoardView(ttk.Canvas):
    """Draws the board as one picture, and repaints only the cells that change."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Look,
        symbols: Sequence[str],
        scene: Scene,
        clicked: Callable[[Move], None],
    ) -> None:
        """Show a scene, and call `clicked` with each move that is clicked."""
        super().__init__(parent, autostyle=False, width=1, height=1, highlightthickness=0)
        self.configure(background=look.palette.page, takefocus=False)
        self.layout: Layout | None = None
        self._look, self._symbols, self._scene, self._clicked = look, symbols, scene, clicked
        self._targets: set[Move] | None = None
        self._hovered: Move | None = None
        self._fall: Fall | None = None
        self._resizing: str | None = None
        self.bind("<Configure>", self._resized)
        self.bind("<Motion>", lambda event: self._hover(self._move_at(event)))
        self.bind("<Leave>", lambda _: self._hover(None))
        self.bind("<Button-1>", self._click)

    def destroy(self) -> None:
        """Stop the timers with the widget."""
        self._finish_fall()
        if self._resizing:
            self.after_cancel(self._resizing)
        super().destroy()

    def _resized(self, event: object) -> None:
        """Redraw once, however many size changes are waiting."""
        self._resizing = self._resizing or self.after(0, self._redraw)

    def _redraw(self) -> None:
        """Draw everything at the canvas's present size."""
        self._resizing = None
        self._finish_fall()
        self.delete("all")
        position, size = self._scene.position, (self.winfo_width(), self.winfo_height())
        self.layout = layout = Layout.fitting(position.rules, *size, self._look.scale)
        self._sprites = Sprites(
            self._look.palette, layout.cell, self._symbols, position.rules.gravity
        )
        self._tiles: dict[Face, ImageTk.PhotoImage] = {}
        self._painted: tuple[Board, Overrides] = position.board, self._scene.overrides
        self.picture = ImageTk.PhotoImage(draw_board(*self._painted, self._sprites), master=self)
        edge = rim(layout.cell)
        self.create_image(layout.left - edge, layout.top - edge, image=self.picture, anchor="nw")
        self._draw_labels(layout)
        if max(position.rules.rows, position.rules.columns) >= GUIDES_FROM:
            self._draw_guides(layout)
        self._pops_shown: dict[int, str] = {}
        self._paint()

    def _font(self, pixels: float, style: str = "bold") -> Font:
        """Return the interface's font at some size."""
        return self._look.family, -max(1, round(pixels)), style

    def _draw_labels(self, layout: Layout) -> None:
        """Write the column labels, and the row labels where moves name a row."""
        edge, colour = rim(layout.cell), self._look.palette.text
        font = self._font(layout.label, "bold" if layout.cell > layout.label * 1.3 else "normal")
        for column in range(layout.rules.columns):
            text = ("\n" if layout.stacked else "").join(layout.rules.heading(column))
            x, y = layout.centre((0, column))[0], layout.top - edge - layout.label * 0.15
            self.create_text(x, y, text=text, anchor="s", justify="center", font=font, fill=colour)
        for row in range(layout.rules.rows if layout.side_band else 0):
            x, y = layout.left - edge - layout.label * 0.45, layout.centre((row, 0))[1]
            self.create_text(x, y, text=str(row), anchor="e", font=font, fill=colour)

    def _draw_guides(self, layout: Layout) -> None:
        """Rule off every fifth column and row, to lead the eye from a label to its cell."""
        left, top, step = layout.left, layout.top, layout.cell * 5
        right = left + layout.rules.columns * layout.cell
        bottom = top + layout.rules.rows * layout.cell
        for x in range(left + step, right, step):
            self.create_line(x, top, x, bottom, fill=GUIDE)
        for y in range(top + step, bottom, step) if layout.side_band else ():
            self.create_line(left, y, right, y, fill=GUIDE)

    def show(self, scene: Scene) -> None:
        """Show another scene under the same rules."""
        if scene.position is not self._scene.position:
            self._finish_fall()
            self._hovered = None
        self._scene, self._targets = scene, None
        self._paint()

    def animate(self, event: Played) -> None:
        """Let the discs of the move that is already shown be seen falling."""
        if self.layout and event.position.rules.gravity:
            self._finish_fall()
            self._fall = Fall(self, self.layout, self._sprites, event)

    def _finish_fall(self) -> None:
        """End the animation at once."""
        if self._fall:
            self._fall.finish()
            self._fall = None

    def _paint(self) -> None:
        """Bring the cells, the pop targets and the captions up to date."""
        if not (layout := self.layout):
            return
        position, overrides = self._scene.position, dict(self._scene.overrides)
        if self._hovered:
            overrides[self._hovered.cell(position.board)] = Face(position.to_move, Mark.PREVIEW)
        for cell in set(self._changed_cells(position.board, overrides)):
            self._paint_cell(layout, cell, overrides.get(cell) or Face(position[cell]))
        self._painted = position.board, overrides
        self.delete("caption")
        if layout.pop_band:
            self._paint_pops(layout)
        self._paint_captions(layout)

    def _changed_cells(self, board: Board, overrides: Overrides) -> Iterator[Cell]:
        """Yield the cells that may differ from what is painted."""
        old_board, old_overrides = self._painted
        yield from (cell for cell, _ in overrides.items() ^ old_overrides.items())
        for column, (old, new) in enumerate(zip(old_board, board, strict=True)):
            if old != new:
                yield from ((row, column) for row in range(len(new)) if old[row] != new[row])

    def _paint_cell(self, layout: Layout, cell: Cell, face: Face) -> None:
        """Copy a cell's sprite into the picture."""
        if face not in self._tiles:
            self._tiles[face] = ImageTk.PhotoImage(self._sprites[face], master=self)
        y, x = (rim(layout.cell) + index * layout.cell for index in cell)
        copy = str(self.picture), "copy", str(self._tiles[face])
        self.tk.call(*copy, "-to", x, y, "-compositingrule", "set")

    def _paint_pops(self, layout: Layout) -> None:
        """Show a target under each column that can be popped."""
        palette, roomy = self._look.palette, self._is_roomy(layout)
        active = self._hovered, self._scene.hinted
        wanted = {
            move.column: "active" if move in active else "idle"
            for move in self._legal()
            if isinstance(move, Pop)
        }
        for column, _ in wanted.items() ^ self._pops_shown.items():
            self.delete(f"pop{column}")
            if column not in wanted:
                continue
            (x, y), tag, lit = layout.pop_centre(column), f"pop{column}", wanted[column] == "active"
            wide, high = layout.cell * 0.45, layout.pop_band * 0.38
            box = x - wide, y - high, x + wide, y + high
            fill = palette.accent if lit else palette.page
            self.create_rectangle(box, fill=fill, outline=palette.accent, tags=tag)
            text, pixels = ("▼ pop", layout.label * 0.62) if roomy else ("▼", layout.cell * 0.6)
            ink = palette.on_accent if lit else palette.accent
            font = self._font(min(pixels, layout.label))
            self.create_text(x, y, text=text, font=font, fill=ink, tags=tag)
        self._pops_shown = wanted

    def _is_roomy(self, layout: Layout) -> bool:
        """Return whether a cell has room for a word."""
        return layout.cell >= self._look.px(ROOMY_CELL)

    def _paint_captions(self, layout: Layout) -> None:
        """Write each move's value where it is played, or number the best few if that is crowded."""
        captions, roomy = self._scene.captions, self._is_roomy(layout)
        few = not roomy or len(captions) > MOST_CAPTIONS
        for rank, (move, text, proven, best) in enumerate(captions[: BEST_FEW if few else None], 1):
            if roomy:
                pixels = min(layout.cell * 0.2, self._look.px(22))
                font = self._font(pixels, "bold" if proven else "italic")
                self._write(layout, move, text, font, lit=best)
            else:
                font = self._font(max(layout.cell * 0.6, min(layout.cell, self._look.px(12))))
                self._write(layout, move, str(rank), font, lit=True)
        if self._hovered and not roomy:
            self._name_hovered(layout, self._hovered)

    def _write(self, layout: Layout, move: Move, text: str, font: Font, lit: bool) -> None:
        """Write on a move's cell or pop target, on a plate of the accent colour if `lit`."""
        palette, is_pop = self._look.palette, isinstance(move, Pop)
        cell = move.cell(self._scene.position.board)
        x, y = layout.pop_centre(move.column) if is_pop else layout.centre(cell)
        if lit or is_pop:
            wide, high = layout.cell * 0.43, -font[1] * 0.6
            box, fill = (
                (x - wide, y - high, x + wide, y + high),
                palette.accent if lit else palette.page,
            )
            self.create_rectangle(box, fill=fill, width=0, tags="caption")
        ink = palette.on_accent if lit else palette.text
        self.create_text(x, y, text=text, font=font, fill=ink, tags="caption")

    def _name_hovered(self, layout: Layout, move: Move) -> None:
        """Name the move under the mouse, since a small board's labels are hard to follow."""
        x, y = layout.centre(move.cell(self._scene.position.board))
        palette, above = self._look.palette, y - layout.cell / 2 - self._look.px(14)
        item = self.create_text(x, max(above, self._look.px(10)), text=f" {move} ", tags="caption")
        self.itemconfigure(item, font="Strong", fill=palette.page)
        plate = self.create_rectangle(self.bbox(item), fill=palette.text, width=0, tags="caption")
        self.tag_lower(plate, item)

    def _legal(self) -> set[Move]:
        """Return the moves that can be clicked, asking only when they are needed."""
        if self._targets is None:
            self._targets = set(self._scene.targets())
        return self._targets

    def _move_at(self, event: "tk.Event[tk.Canvas]") -> Move | None:
        """Return the move that the mouse is on. A pop counts only where it has a target."""
        move = self.layout.move_at(event.x, event.y) if self.layout else None
        return None if isinstance(move, Pop) and move not in self._legal() else move

    def _hover(self, move: Move | None) -> None:
        """Preview a move if it is legal."""
        move = move if move and move in self._legal() else None
        if move != self._hovered:
            self._hovered = move
            self.configure(cursor="hand2" if move else "")
            self._paint()

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        """Report the move that was clicked, so that an illegal one gets its refusal too."""
        if move := self._move_at(event):
            self._clicked(move)
