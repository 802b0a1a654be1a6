"""WCAG contrast and CIELAB, from their definitions."""

from PIL import ImageColor


def _xyz(colour):
    channels = (value / 255 for value in ImageColor.getrgb(colour))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return (
        (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089,
    )


def contrast(one, other):
    darker, lighter = sorted(_xyz(colour)[1] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def lab(colour):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in _xyz(colour))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
