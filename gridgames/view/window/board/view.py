"""The canvas of cells. It holds no rules: it is told what to show and which moves are legal."""

import tkinter as tk
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PIL import Image, ImageTk

from gridgames.model import Board, Cell, Move, Pop
from gridgames.model.events import Played
from gridgames.view.art.board import Overrides, draw_board, rim
from gridgames.view.art.sprites import CellMark, Face, Sprites
from gridgames.view.window.board.animation import Fall
from gridgames.view.window.board.layout import BoardLayout
from gridgames.view.window.board.overlay import BoardOverlay
from gridgames.view.window.board.scene import Scene
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.theme import Theme
from gridgames.view.window.timers import Timers
from gridgames.view.window.wheel import on_wheel

if TYPE_CHECKING:
    from gridgames.view.window.board.scrolling import Scrolling

# The sides of a cell, at 100%.
CRAMPED, COMFORTABLE, LARGE_ENOUGH = 16, 24, 30
ZOOMED_CELLS = (CRAMPED, COMFORTABLE, 36, 52)
WHOLE = 0
LARGEST_PICTURE = 2600
SCROLLING_ROOM = (68, 14)
SCROLL_STEP = 3
MOST_TILES = 200
"""With more changes than this, drawing the whole picture again is quicker."""


class BoardView(Canvas):
    """Draws the board as one picture, and repaints only the cells that change."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        scene: Scene,
        clicked: Callable[[Move], object],
        laid_out: Callable[[], object],
    ) -> None:
        """Call `clicked` with each move that is clicked, and `laid_out` with each new size."""
        super().__init__(parent, theme)
        self.layout: BoardLayout | None = None
        self.scrolling: Scrolling | None = None
        self._scene, self._clicked, self._laid_out = scene, clicked, laid_out
        self._zoom: int | None = None
        self._cells: dict[int, int] = {}
        self._targets: set[Move] | None = None
        self._hovered: Move | None = None
        self._fall: Fall | None = None
        self._timers = Timers(self)
        # However many size changes are waiting, there is one redraw.
        self.bind("<Configure>", lambda _: self._timers.start("size", 0, self._redraw))
        self.bind("<Motion>", lambda event: self._hover(self._move_at(event)))
        self.bind("<Leave>", lambda _: self._hover(None))
        self.bind("<Button-1>", self._click)
        on_wheel(
            self,
            down=lambda way: self.scroll(way * SCROLL_STEP, 0),
            across=lambda way: self.scroll(0, way * SCROLL_STEP),
            zoom=lambda way: self.zoom(-way),
        )

    def bind_keys(self, widget: tk.Misc) -> None:
        """Have keys in the widget with the focus scroll and zoom a large board."""
        widget.bind("<Up>", lambda _: self.scroll(-SCROLL_STEP, 0))
        widget.bind("<Down>", lambda _: self.scroll(SCROLL_STEP, 0))
        widget.bind("<Shift-Left>", lambda _: self.scroll(0, -SCROLL_STEP))
        widget.bind("<Shift-Right>", lambda _: self.scroll(0, SCROLL_STEP))
        widget.bind("<Control-Up>", lambda _: self.zoom(1))
        widget.bind("<Control-Down>", lambda _: self.zoom(-1))

    def take_over(self, old: "BoardView") -> None:
        """Keep the zoom of the board that this one replaces."""
        self._zoom = old._zoom

    def destroy(self) -> None:
        """Stop the timers with the widget."""
        self._finish_fall()
        self._timers.cancel_all()
        super().destroy()

    # Size and scrolling

    def _choose_layout(self) -> BoardLayout:
        """Return the whole board, or a part of it if the user has zoomed in or it is cramped."""
        rules, px, scale = self._scene.position.rules, self.theme.px, self.theme.scale
        width, height = self.winfo_width(), self.winfo_height()
        whole, self._cells = BoardLayout.fitting(rules, width, height, scale), {}
        if whole.cell >= px(LARGE_ENOUGH) or height <= 1:
            return whole
        largest = LARGEST_PICTURE // max(rules.rows, rules.columns)
        closer = {zoom: min(px(zoom), largest) for zoom in ZOOMED_CELLS}
        self._cells = {zoom: cell for zoom, cell in closer.items() if cell > whole.cell * 1.15}
        usual = COMFORTABLE if whole.cell < px(CRAMPED) else WHOLE
        zoom = usual if self._zoom is None else self._zoom
        spare_x, spare_y = map(px, SCROLLING_ROOM)
        if zoom in self._cells:
            layout = BoardLayout.at(
                rules, self._cells[zoom], width - spare_x, height - spare_y, scale
            )
        else:
            layout = BoardLayout.fitting(rules, width - spare_x, height, scale)
        start = rules.rows if rules.gravity else rules.rows // 2, rules.columns // 2
        layout = layout._replace(left=layout.left + spare_x // 2)
        return layout.centred_on(self._scene.followed or start)

    def zoom(self, step: int) -> None:
        """Zoom a large board in (1), or out (-1) until all of it is visible."""
        if self.layout and self._cells:
            now, zooms = self.layout.cell, [(WHOLE, 0), *self._cells.items()][::step]
            if further := [zoom for zoom, cell in zooms if (cell - now) * step > 0]:
                self._zoom = further[0]
                self._redraw()

    def scroll(self, rows: int, columns: int) -> None:
        """Scroll by some rows and columns."""
        if layout := self.layout:
            row, column = layout.first_row + rows, layout.first_column + columns
            self._move_to(layout.scrolled_to(row, column))
            self._hovered = None
            self._paint()

    def _move_to(self, layout: BoardLayout, always: bool = False) -> None:
        """Move the picture and the labels to a layout that has the same cell size."""
        if always or layout != self.layout:
            self._finish_fall()
            self.layout = self._overlay.layout = layout
            margin = layout.cell / 2 + rim(layout.cell)
            self.coords("picture", *(middle - margin for middle in layout.centre((0, 0))))
            self._overlay.labels()
            if self.scrolling:
                self.scrolling.show(layout)

    def _redraw(self) -> None:
        """Draw everything at the canvas's present size."""
        self._finish_fall()
        self.delete("all")
        layout, scene = self._choose_layout(), self._scene
        discs = layout.rules.gravity
        self._sprites = Sprites(self.theme.palette, layout.cell, scene.symbols, discs)
        self._overlay = BoardOverlay(self, layout)
        self.picture = ImageTk.PhotoImage(self._whole_picture(scene.overrides), master=self)
        self.create_image(0, 0, image=self.picture, anchor="nw", tags="picture")
        if self._cells and not self.scrolling:
            from gridgames.view.window.board.scrolling import Scrolling

            self.scrolling = Scrolling(self, self.scroll, self.zoom)
        if self.scrolling and self._cells:
            self.scrolling.lay_out(layout)
        elif self.scrolling:
            self.scrolling.hide()
        self._move_to(layout, always=True)
        self._paint()
        self._laid_out()

    # Painting

    def show(self, scene: Scene) -> None:
        """Show another scene."""
        old, self._scene, self._targets = self._scene, scene, None
        if scene.position is not old.position:
            self._finish_fall()
            self._hovered = None
        if not self.layout:
            return
        if (scene.position.rules, scene.symbols) != (old.position.rules, old.symbols):
            self._zoom = None
            self._redraw()
            return
        if scene.followed and (scene.followed != old.followed or scene.position != old.position):
            self._move_to(self.layout.following(scene.followed))
        self._paint()

    def animate(self, event: Played) -> None:
        """Animate the falling discs of a move that the board already shows."""
        layout = self.layout
        if layout and layout.rules.gravity and layout.shows(event.move.cell(event.before.board)):
            self._finish_fall()
            self._fall = Fall(self, layout, self._sprites, event)

    def _finish_fall(self) -> None:
        """End the animation at once."""
        if self._fall:
            self._fall.finish()
            self._fall = None

    def _whole_picture(self, overrides: Overrides) -> Image.Image:
        """Return the board drawn afresh."""
        position = self._scene.position
        self._painted = position.board, overrides
        self._struck = self._scene.lines
        return draw_board(position.board, overrides, self._sprites, self._struck)

    def _paint(self) -> None:
        """Bring the cells, the pop targets and the captions up to date."""
        if not (layout := self.layout):
            return
        scene, position = self._scene, self._scene.position
        overrides = {**scene.overrides, **self._overlay.caption_faces(scene)}
        if self._hovered:
            overrides[self._hovered.cell(position.board)] = Face(position.to_move, CellMark.PREVIEW)
        changed = set(self._changed_cells(position.board, overrides))
        # The stroke through a winning line crosses cells, so they cannot be painted one by one.
        if len(changed) > MOST_TILES or (changed and self._struck) or scene.lines != self._struck:
            self.picture.paste(self._whole_picture(overrides))
        else:
            for cell in changed:
                self._paint_cell(layout, cell, overrides.get(cell) or Face(position[cell]))
            self._painted = position.board, overrides
        if layout.pop_band:
            self._overlay.pops(scene, self._legal(), self._hovered)
        self._overlay.captions(scene, self._hovered)

    def _changed_cells(self, board: Board, overrides: Overrides) -> Iterator[Cell]:
        """Yield the cells that may differ from what is painted."""
        old_board, old_overrides = self._painted
        yield from (cell for cell, _ in overrides.items() ^ old_overrides.items())
        for column, (old, new) in enumerate(zip(old_board, board, strict=True)):
            if old != new:
                yield from ((row, column) for row in range(len(new)) if old[row] != new[row])

    def _paint_cell(self, layout: BoardLayout, cell: Cell, face: Face) -> None:
        """Copy a cell's sprite into the picture."""
        # PPM has no transparency, for which Tk would search the whole picture after each copy.
        tile = b"P6 %d %d 255\n" % self._sprites[face].size + self._sprites[face].tobytes()
        y, x = (rim(layout.cell) + index * layout.cell for index in cell)
        self.tk.call(str(self.picture), "put", tile, "-format", "ppm", "-to", x, y)

    # The mouse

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
        """Report the clicked move, even an illegal one, so that the user is told why not."""
        if move := self._move_at(event):
            self._clicked(move)
