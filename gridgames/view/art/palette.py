"""Every colour in the app. Tests hold them to their contrast."""

from typing import NamedTuple

PIECES = ("#ffcb2e", "#f65a4e", "#3fd68c", "#62c6ff", "#c58cff", "#ff9a3d", "#ffb3d9", "#9aa3ad")
"""By seat. All are light, so that one dark ink reads on them and they stand out on the board."""
INK = "#15171c"
HIGHLIGHT = "#ffffff"
"""Marks the last move and the winning line."""
GUIDE = "#6f8fc9"
"""Rules off every fifth row and column of a large board."""
ADVICE = "#5ff3e4"
"""Marks what the coach speaks of."""


class Palette(NamedTuple):
    """One theme."""

    page: str
    field: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    error: str
    border: str
    board: str
    hole: str


PALETTES = {
    "light": Palette(
        page="#ffffff",
        field="#ffffff",
        text="#1d2127",
        muted="#59616b",
        disabled="#9aa1aa",
        accent="#0a53be",
        on_accent="#ffffff",
        error="#b3202f",
        border="#cdd2d8",
        board="#1b3a75",
        hole="#eaeff6",
    ),
    "dark": Palette(
        page="#1b1e23",
        field="#262a31",
        text="#f3f5f7",
        muted="#aab2bc",
        disabled="#656d78",
        accent="#85b8ff",
        on_accent="#000000",
        error="#ff9aa2",
        border="#454b54",
        board="#1f3c73",
        hole="#0e1116",
    ),
}
