"""The pen that draws the tree on a canvas."""

from collections.abc import Callable, Hashable, Sequence

from PIL import Image, ImageTk

from gridgames.engine.minimax.record import Node
from gridgames.view.art.plates import Plate, draw_plate
from gridgames.view.art.tree.boards import Boards
from gridgames.view.art.tree.drawing import BOARD, Box
from gridgames.view.window.kit.surfaces import Canvas


class CanvasPen:
    """Draws the tree on a canvas, reusing the images of the frame before."""

    def __init__(self, canvas: Canvas, boards: Boards) -> None:
        """Draw on `canvas`, taking the pictures of boards from `boards`."""
        self._canvas, self._boards = canvas, boards
        self._scale, self._corner = 1.0, (0.0, 0.0)
        self._photos: dict[Hashable, ImageTk.PhotoImage] = {}
        self._earlier: dict[Hashable, ImageTk.PhotoImage] = {}

    def begin(self, scale: float, corner: tuple[float, float]) -> None:
        """Clear the canvas for a new frame, whose top left is the drawing's point `corner`."""
        self._canvas.delete("all")
        self._earlier = self._photos if scale == self._scale else {}
        self._scale, self._corner, self._photos = scale, corner, {}

    def _at(self, x: float, y: float) -> tuple[int, int]:
        """Return the canvas's pixel for a point of the drawing."""
        left, top = self._corner
        return round((x - left) * self._scale), round((y - top) * self._scale)

    def _put(self, x: float, y: float, key: Hashable, draw: Callable[[], Image.Image]) -> None:
        """Show an image. `draw` is called only if neither this frame nor the last has `key`."""
        photo = self._photos.get(key) or self._earlier.get(key)
        self._photos[key] = photo = photo or ImageTk.PhotoImage(draw(), master=self._canvas)
        self._canvas.create_image(self._at(x, y), image=photo)

    def line(self, points: Sequence[tuple[float, float]], width: float, colour: str) -> None:
        """Draw a line through some points."""
        # X11 keeps coordinates in 16 bits, and a line may run far off the screen.
        pixels = [(max(-99, min(x, 30_000)), y) for x, y in (self._at(*p) for p in points)]
        self._canvas.create_line(pixels, width=round(width * self._scale), fill=colour)

    def plate(self, box: Box, fill: str, edge: str, width: float) -> None:
        """Draw a rectangle with round corners."""
        plate, scale = Plate(self._canvas.paper, fill, edge, round(width)), self._scale
        size = round((box.right - box.left) * scale), round((box.bottom - box.top) * scale)
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        self._put(x, y, (plate, size), lambda: draw_plate(plate, *size, scale))

    def text(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        """Write one bold line."""
        font = (self._canvas.theme.family, -round(size * self._scale), "bold")
        self._canvas.create_text(self._at(x, y), text=text, font=font, fill=colour)

    def board(self, x: float, y: float, node: Node, faded: bool) -> None:
        """Draw a node's board."""
        width, height = (round(side * self._scale) for side in BOARD)
        key = node.position, node.move, faded
        self._put(x, y, key, lambda: self._boards.of(node, width, height, faded))

    def close_up(self, x: float, y: float, node: Node, side: float) -> None:
        """Draw the whole of a node's board, to fit a square."""
        size = round(side * self._scale)
        key = node.position, node.move, size, "whole"
        self._put(x, y, key, lambda: self._boards.of(node, size, size, faded=False, whole=True))
