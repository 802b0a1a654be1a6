"""The board as a picture for slides."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from gridgames.controller.controller import Controller
from gridgames.controller.match import Match
from gridgames.model import column_name
from gridgames.storage.files import write_atomically
from gridgames.view.art.board import draw_board, marks, rim
from gridgames.view.art.palette import PALETTES, Palette
from gridgames.view.art.sprites import Sprites

LONGER_SIDE = 1400
SMALLEST_CELL = 40


def draw_picture(match: Match, palette: Palette) -> Image.Image:
    """Return the board with its labels, at one size whatever the window's."""
    rules = match.setup.rules
    cell = max(SMALLEST_CELL, LONGER_SIDE // (max(rules.rows, rules.columns) + 1))
    sprites = Sprites(palette, cell, match.setup.symbols, rules.gravity)
    board = draw_board(match.game.position.board, marks(match.game), sprites)
    font = ImageFont.load_default(min(cell * 0.5, 72))
    band = min(cell, 120)
    left, margin = band // 4 if rules.gravity else band, band // 4
    image = Image.new(
        "RGB", (left + board.width + margin, band + board.height + margin), palette.page
    )
    image.paste(board, (left, band))

    def write(x: float, y: float, text: str) -> None:
        """Write a label, centred on a point."""
        ImageDraw.Draw(image).text((x, y), text, palette.text, font, "mm", stroke_width=cell // 100)

    for column in range(rules.columns):
        label = column_name(column) if rules.gravity else str(column)
        write(left + rim(cell) + (column + 0.5) * cell, band / 2, label)
    for row in range(0 if rules.gravity else rules.rows):
        write(band / 2, band + rim(cell) + (row + 0.5) * cell, str(row))
    return image


def save_picture(controller: Controller, path: Path, theme: str) -> None:
    """Write the board to a PNG file and say so, or raise StorageError."""
    content = BytesIO()
    draw_picture(controller.match, PALETTES[theme]).save(content, "PNG")
    write_atomically(path, content.getvalue())
    controller.files.note(path, ".png")
    controller.tell(f"Saved the picture as {path}.")
