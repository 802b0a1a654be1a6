"""The tree as a picture for slides, or as a worksheet."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from gridgames.controller.errors import CommandError
from gridgames.controller.tree.browser import State
from gridgames.controller.tree.cards import NodeCard
from gridgames.engine.minimax.record import Node
from gridgames.language import _
from gridgames.view.art.font import bold_font
from gridgames.view.art.palette import Palette
from gridgames.view.art.tree.boards import Boards
from gridgames.view.art.tree.drawing import BOARD, GUTTER, Box, Drawing
from gridgames.view.words import tree

LARGEST_SCALE, SMALLEST_SCALE = 3.0, 1.0
"""Pixels to a unit of the drawing."""
MOST_PIXELS = 8_000_000
LEAST_WIDTH = 720
CAPTION, NOTE, NOTE_LINE, EDGE = 18, 13, 23, 14


class _ImagePen:
    """Draws on an image."""

    def __init__(self, image: Image.Image, scale: float, boards: Boards) -> None:
        """Draw at a scale, with the drawing's corner at `origin`."""
        self._image, self._draw = image, ImageDraw.Draw(image)
        self._scale, self._boards = scale, boards
        self.origin = (0.0, 0.0)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        """Return a point in pixels."""
        return round((self.origin[0] + x) * self._scale), round((self.origin[1] + y) * self._scale)

    def line(self, points: Sequence[tuple[float, float]], width: float, colour: str) -> None:
        """Join points."""
        self._draw.line([self._at(*p) for p in points], colour, round(width * self._scale), "curve")

    def plate(self, box: Box, fill: str, edge: str, width: float) -> None:
        """Draw a rectangle with round corners."""
        corners = self._at(box.left, box.top), self._at(box.right, box.bottom)
        self._draw.rounded_rectangle(
            corners, round(7 * self._scale), fill, edge, round(width * self._scale)
        )

    def text(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        """Write one bold line."""
        self._draw.text(self._at(x, y), text, colour, bold_font(size * self._scale), "mm")

    def board(self, x: float, y: float, node: Node, faded: bool) -> None:
        """Draw a node's board."""
        width, height = (round(side * self._scale) for side in BOARD)
        board, (across, down) = self._boards.of(node, width, height, faded), self._at(x, y)
        self._image.paste(board, (across - board.width // 2, down - board.height // 2))


def picture_of(top: NodeCard, palette: Palette, symbols: tree.Symbols, caption: str) -> bytes:
    """Return the cards as a PNG file, with a caption and the key, or raise CommandError."""
    drawing, plan = Drawing(top, palette, symbols), top.node.record.plan
    width = max(GUTTER + drawing.width, LEAST_WIDTH) + 2 * EDGE
    small_print = [tree.key(plan, symbols)]
    if top.state is not State.BLANK:
        small_print.append(_("{settings}.", settings=tree.settings(plan)))
    styled = [(caption, CAPTION, palette.text), *((t, NOTE, palette.muted) for t in small_print)]
    notes = [
        (line, size, colour)
        for text, size, colour in styled
        for line in _wrapped(text, size, width - 2 * EDGE)
    ]
    height = drawing.height + len(notes) * NOTE_LINE + 3 * EDGE
    scale = min(LARGEST_SCALE, (MOST_PIXELS / (width * height)) ** 0.5)
    if scale < SMALLEST_SCALE:
        raise CommandError(_("Too much is open for one picture. Close some branches first."))
    image = Image.new("RGB", (round(width * scale), round(height * scale)), palette.page)
    pen = _ImagePen(image, scale, Boards(palette, symbols, plan.position.rules.gravity))
    everything = Box(0, 0, drawing.width, drawing.height)
    pen.origin = (width + GUTTER - drawing.width) / 2, EDGE
    drawing.draw(pen, everything)
    drawing.draw_turns(pen, -GUTTER, everything)
    pen.origin = width / 2, drawing.height + 2 * EDGE
    for number, (line, size, colour) in enumerate(notes):
        pen.text(0, (number + 0.5) * NOTE_LINE, line, size, colour)
    content = BytesIO()
    image.save(content, "PNG", compress_level=3)
    return content.getvalue()


def _wrapped(text: str, size: int, width: float) -> list[str]:
    """Break a note into lines that fit."""
    lines: list[str] = []
    for word in text.split():
        # Measured large, since small letters are rounded to whole pixels.
        if lines and bold_font(size * 4).getlength(f"{lines[-1]} {word}") <= width * 3.9:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
