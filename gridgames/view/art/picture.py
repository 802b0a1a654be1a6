"""The board as a picture for slides."""

from io import BytesIO

from PIL import Image, ImageDraw

from gridgames.model.match import Match
from gridgames.view.art.board import draw_board, marks, rim, winning_lines
from gridgames.view.art.font import bold_font
from gridgames.view.art.palette import PALETTES
from gridgames.view.art.sprites import Sprites

LONGER_SIDE = 1400
SMALLEST_CELL = 40


def picture_file(match: Match, theme: str) -> bytes:
    """Return a PNG file of the board with its labels, at one size whatever the window's."""
    rules, palette = match.setup.rules, PALETTES[theme]
    cell = max(SMALLEST_CELL, LONGER_SIDE // (max(rules.rows, rules.columns) + 1))
    sprites = Sprites(palette, cell, match.setup.symbols, rules.gravity)
    position = match.game.position
    board = draw_board(position.board, marks(match.game), sprites, winning_lines(position))
    font = bold_font(min(cell * 0.45, 64))
    band = min(cell, 120)
    left, margin = band // 4 if rules.gravity else band, band // 4
    size = left + board.width + margin, band + board.height + margin
    image = Image.new("RGB", size, palette.page)
    image.paste(board, (left, band))

    def write(x: float, y: float, text: str) -> None:
        """Write a label, centred on a point."""
        ImageDraw.Draw(image).text((x, y), text, palette.text, font, "mm")

    for column in range(rules.columns):
        write(left + rim(cell) + (column + 0.5) * cell, band / 2, rules.heading(column))
    for row in range(0 if rules.gravity else rules.rows):
        write(band / 2, band + rim(cell) + (row + 0.5) * cell, str(row))
    content = BytesIO()
    image.save(content, "PNG")
    return content.getvalue()
