"""Smooth rounded rectangles, from which cards, buttons and fields are made."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

SHRINK = 4


class Plate(NamedTuple):
    """A rounded rectangle on some `paper`. `edge` is its outline, and `ring` one further in."""

    paper: str
    fill: str
    edge: str = ""
    weight: int = 1
    """The outline's width, in pixels at 100%."""
    ring: str = ""
    radius: float = 7


@lru_cache(maxsize=128)
def _smallest(plate: Plate, radius: int, scale: float) -> Image.Image:
    """Return the plate as four corners with one pixel between them."""
    side, thin = (2 * radius + 1) * SHRINK, max(1, round(scale))
    image = Image.new("RGB", (side, side), plate.paper)
    layers = [(0, plate.edge or plate.fill), (max(1, round(plate.weight * scale)), plate.fill)]
    if plate.ring:
        layers += [(3 * thin, plate.ring), (4 * thin, plate.fill)]
    for inset, colour in layers:
        if inset <= radius:
            box = (inset * SHRINK,) * 2 + (side - 1 - inset * SHRINK,) * 2
            ImageDraw.Draw(image).rounded_rectangle(box, (radius - inset) * SHRINK, colour)
    return image.reduce(SHRINK)


def draw_plate(plate: Plate, width: int, height: int, scale: float) -> Image.Image:
    """Return a plate of any size. Only its corners need smoothing, so the rest is stretched."""
    width, height = max(1, width), max(1, height)
    radius = min(round(plate.radius * scale), (width - 1) // 2, (height - 1) // 2)
    small, image = _smallest(plate, radius, scale), Image.new("RGB", (width, height))

    def thirds(length: int) -> list[tuple[int, int, int, int]]:
        """Return where each third starts and ends in the small plate, and in the large one."""
        here, there = (0, radius, radius + 1, small.width), (0, radius, length - radius, length)
        return [(here[n], here[n + 1], there[n], there[n + 1]) for n in range(3)]

    for left, right, x, x_end in thirds(width):
        for top, bottom, y, y_end in thirds(height):
            if x < x_end and y < y_end:
                part = small.crop((left, top, right, bottom))
                image.paste(part.resize((x_end - x, y_end - y), Image.Resampling.NEAREST), (x, y))
    return image
