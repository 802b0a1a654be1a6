"""The app's icon: a corner of a board."""

from PIL import Image, ImageDraw

from gridgames.model import SYMBOLS
from gridgames.view.art.palette import PALETTES
from gridgames.view.art.sprites import Face, Sprites

SMALLEST_DRAWN = 64


def draw_icon(size: int) -> Image.Image:
    """Return the icon, with transparent corners."""
    if size < SMALLEST_DRAWN:
        return draw_icon(SMALLEST_DRAWN).resize((size, size), Image.Resampling.LANCZOS)
    palette, cell = PALETTES["light"], round(size * 0.44)
    sprites = Sprites(palette, cell, SYMBOLS, discs=True)
    icon, edge = Image.new("RGB", (size, size), palette.board), (size - 2 * cell) // 2
    for (row, column), owner in {(0, 0): 0, (0, 1): 1, (1, 0): 1, (1, 1): 2}.items():
        icon.paste(sprites[Face(owner)], (edge + column * cell, edge + row * cell))
    outline = Image.new("L", (size * 4, size * 4))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, size * 4 - 1, size * 4 - 1), size * 0.7, 255)
    icon.putalpha(outline.reduce(4))
    return icon
