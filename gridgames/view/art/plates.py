"""Smooth rounded rectangles, for highlights, banners and dots."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

SHRINK = 4


class Plate(NamedTuple):
    """A rounded rectangle on the background `paper`. `edge` is its outline's colour, if any."""

    paper: str
    fill: str
    edge: str = ""
    weight: int = 1
    """The outline's width, in pixels at 100%."""
    radius: float = 5


@lru_cache(maxsize=32)
def _shape(width: int, height: int, radius: int) -> Image.Image:
    """Return a mask in the shape of a plate. Only its corners need smoothing."""
    mask = Image.new("L", (width, height), 255)
    if radius > 0:
        side = 2 * radius * SHRINK
        disc = Image.new("L", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        disc = disc.reduce(SHRINK)
        for left, x in ((0, 0), (radius, width - radius)):
            for top, y in ((0, 0), (radius, height - radius)):
                mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


def draw_plate(plate: Plate, width: int, height: int, scale: float) -> Image.Image:
    """Return a plate of any size, as smaller and smaller shapes on top of each other."""
    image = Image.new("RGB", (max(1, width), max(1, height)), plate.paper)
    radius = min(round(plate.radius * scale), width // 2, height // 2)
    layers = [(0, plate.edge or plate.fill)]
    if plate.edge:
        layers.append((max(1, round(plate.weight * scale)), plate.fill))
    for inset, colour in layers:
        if min(width, height) > 2 * inset:
            shape = _shape(width - 2 * inset, height - 2 * inset, radius - inset)
            image.paste(colour, (inset, inset), shape)
    return image
