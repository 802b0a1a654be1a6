"""Bold text for the saved picture. Pillow's own font has no mathematics, so that is drawn here."""

from functools import lru_cache
from math import cos, sin, tau

from PIL import ImageDraw, ImageFont

from gridgames.view.words.tree import ALPHA, BETA

_TURN = [tau * n / 40 for n in range(41)]
# Each sign's width and its strokes, in parts of the font's size from its own middle.
_SIGNS: dict[str, tuple[float, list[list[tuple[float, float]]]]] = {
    "−": (0.64, [[(-0.22, 0), (0.22, 0)]]),
    "+": (0.64, [[(-0.22, 0), (0.22, 0)], [(0, -0.22), (0, 0.22)]]),
    "≤": (0.68, [[(0.2, -0.3), (-0.2, -0.1), (0.2, 0.1)], [(-0.2, 0.3), (0.2, 0.3)]]),
    "≥": (0.68, [[(-0.2, -0.3), (0.2, -0.1), (-0.2, 0.1)], [(-0.2, 0.3), (0.2, 0.3)]]),
    "∞": (0.95, [[(0.37 * cos(t), 0.16 * sin(2 * t)) for t in _TURN]]),
    ALPHA: (
        0.72,
        [
            [
                (0.25, -0.18),
                *((0.2 * cos(t) - 0.06, 0.08 + 0.24 * sin(t)) for t in _TURN[3:38]),
                (0.27, 0.32),
            ]
        ],
    ),
    BETA: (
        0.64,
        [
            [
                (-0.19, 0.5),
                *((-0.03 - 0.16 * cos(t), -0.22 - 0.15 * sin(t)) for t in _TURN[:31]),
                *((0.21 * sin(t), 0.12 - 0.19 * cos(t)) for t in _TURN[:27]),
            ]
        ],
    ),
}


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Return Pillow's font at some size."""
    return ImageFont.load_default(size)


def width_of(text: str, size: int) -> float:
    """Return how wide `write` makes a text."""
    plain = _font(size).getlength
    return sum(_SIGNS[c][0] * size if c in _SIGNS else plain(c) + size * 0.03 for c in text)


def write(draw: ImageDraw.ImageDraw, x: float, y: float, text: str, size: int, colour: str) -> None:
    """Write a line of text with its middle at a point."""
    x -= width_of(text, size) / 2
    for character in text:
        width = width_of(character, size)
        if character in _SIGNS:
            for stroke in _SIGNS[character][1]:
                points = [
                    (x + width / 2 + across * size, y + down * size) for across, down in stroke
                ]
                draw.line(points, colour, round(size * 0.11), "curve")
        else:
            bold = round(size * 0.025)
            draw.text((x, y + size * 0.35), character, colour, _font(size), "ls", stroke_width=bold)
        x += width
