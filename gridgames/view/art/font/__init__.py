"""The font for pictures. Pillow's own has no accents and no mathematical signs."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import ImageFont

FILE = Path(__file__).with_name("DejaVuSans-Bold.ttf")


@lru_cache(maxsize=16)
def bold_font(pixels: float) -> ImageFont.FreeTypeFont:
    """Return the font at a size."""
    # Given a path, FreeType would keep the file open, and Windows could not then delete it.
    return ImageFont.truetype(BytesIO(FILE.read_bytes()), pixels)
