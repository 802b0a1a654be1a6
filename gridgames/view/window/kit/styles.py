"""The kit's ttk styles, each made for a theme and a background when it is first needed."""

import tkinter as tk
from collections.abc import Mapping
from itertools import chain

import ttkbootstrap as ttk

from gridgames.view.art.plates import Plate
from gridgames.view.window.theme import Theme

TILE = (120, 60)
"""Tk repeats the middle of a style's image to fill a widget, which is slow if the image is tiny."""


def paper_of(widget: tk.Misc | None, look: Theme) -> str:
    """Return the colour on which a widget's children stand."""
    while widget and not hasattr(widget, "paper"):
        widget = widget.master
    return str(getattr(widget, "paper", look.palette.page))


def style(
    look: Theme,
    name: str,
    plates: Mapping[str, Plate] | None = None,
    inside: str = "",
    **options: object,
) -> str:
    """Make a style unless the theme has it, and return its name.

    `plates` gives the background for each state, the first that matches winning, with "" last.
    `inside` is the layout on the plate. An option may have its values by state in the same way.
    """
    if name in look.styles:
        return name
    styles, kept = ttk.Style(), look.styles.setdefault(name, [])
    call = styles.tk.call
    if plates:
        kept += [look.plate(plate, *map(look.px, TILE)) for plate in plates.values()]
        states = list(chain(*zip(plates, map(str, kept), strict=True)))
        images, border = (states[-1], *states[:-2]), look.px(plates[""].radius)
        element = f"{name.replace('.', '')}.plate"
        sizes = "-border", border, "-padding", 0, "-width", 0, "-height", 0, "-sticky", "nsew"
        call("ttk::style", "element", "create", element, "image", images, *sizes)
        layout = f"{element} -children {{{inside}}}" if inside else element
        call("ttk::style", "layout", name, layout)
    for option, value in options.items():
        by_state = value if isinstance(value, dict) else {"": value}
        call("ttk::style", "configure", name, f"-{option}", by_state[""])
        if isinstance(value, dict):
            call("ttk::style", "map", name, f"-{option}", tuple(chain(*value.items())))
    ttk.register_style(styles, name)
    return name
