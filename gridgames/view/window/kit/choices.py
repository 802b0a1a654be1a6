"""A row of options, of which one is chosen. It is one stop for Tab, and the arrow keys choose."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from PIL import ImageTk

from gridgames.view.art.plates import Plate
from gridgames.view.window.kit.surfaces import Canvas
from gridgames.view.window.theme import Theme

Value = TypeVar("Value")
GAP = 8


@dataclass(frozen=True)
class Option(Generic[Value]):
    """Something to choose, with a small `note` under its title."""

    value: Value
    title: str
    note: str = ""


class Choices(Canvas, Generic[Value]):
    """The chosen option is `filled` with the accent colour, or among `cards`, tinted."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        options: Sequence[Option[Value]],
        value: Value | None,
        chosen: Callable[[Value], object],
        kind: Literal["filled", "cards"] = "filled",
    ) -> None:
        """Start on `value`, and call `chosen` whenever the user picks another."""
        super().__init__(parent, look)
        self.options, self.value = options, value
        self._chosen, self._kind = chosen, kind
        self._hovered: int | None = None
        self._focused = False
        self._plates: dict[tuple[Plate, int, int], ImageTk.PhotoImage] = {}
        self.configure(takefocus=True, cursor="hand2")
        self.bind("<Configure>", self._resized)
        self.bind("<Motion>", lambda event: self._hover(self._index_at(event.x)))
        self.bind("<Leave>", lambda _: self._hover(None))
        self.bind("<Button-1>", self._clicked)
        self.bind("<Left>", lambda _: self.step(-1))
        self.bind("<Right>", lambda _: self.step(1))
        self.bind("<FocusIn>", lambda _: self._focus(True))
        self.bind("<FocusOut>", lambda _: self._focus(False))
        self.show(options, value)

    def show(self, options: Sequence[Option[Value]], value: Value | None) -> None:
        """Show other options or another choice, without calling `chosen`."""
        self.options, self.value = options, value
        width, height = self._natural_size()
        self.configure(width=width, height=height)
        self._draw()

    def choose(self, value: Value) -> None:
        """Pick an option, as the user would."""
        if value != self.value:
            self.value = value
            self._draw()
            self._chosen(value)

    def step(self, step: int) -> None:
        """Pick the next option (1) or the one before (-1)."""
        values = [option.value for option in self.options]
        here = values.index(self.value) if self.value in values else -max(step, 0)
        self.choose(values[(here + step) % len(values)])

    def span(self, index: int) -> tuple[int, int]:
        """Return where an option starts, and its width."""
        gap = self.look.px(GAP)
        pitch = (self.winfo_width() + gap) // len(self.options)
        return index * pitch, pitch - gap

    def _natural_size(self) -> tuple[int, int]:
        """Return the size in which no text is cut."""
        look, options = self.look, self.options
        widest = max(
            max(look.measure(o.title, "Strong"), look.measure(o.note, "Small")) for o in options
        )
        width = len(options) * (widest + look.px(26) + look.px(GAP)) - look.px(GAP)
        return width, look.px(48 if any(option.note for option in options) else 34)

    def _index_at(self, x: int) -> int | None:
        """Return the option under the mouse."""
        spans = enumerate(map(self.span, range(len(self.options))))
        return next((index for index, (left, width) in spans if 0 <= x - left < width), None)

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        """Pick the option that was clicked."""
        if (index := self._index_at(event.x)) is not None:
            self.choose(self.options[index].value)

    def _hover(self, index: int | None) -> None:
        """Shade the option under the mouse."""
        if index != self._hovered:
            self._hovered = index
            self._draw()

    def _focus(self, focused: bool) -> None:
        """Draw or remove the ring that shows the focus."""
        self._focused = focused
        self._draw()

    def _resized(self, event: object) -> None:
        """Draw at the new size."""
        self._plates.clear()
        self._draw()

    def _draw(self) -> None:
        """Draw every option, once there is a size to draw at."""
        if self.winfo_width() > 1:
            self.delete("all")
            values = [option.value for option in self.options]
            ringed = values.index(self.value) if self.value in values else 0
            for index, option in enumerate(self.options):
                plate = self._plate(option.value == self.value, index == self._hovered)
                if self._focused and index == ringed:
                    palette = self.look.palette
                    solid = plate.fill == palette.accent
                    plate = plate._replace(ring=palette.on_accent if solid else palette.accent)
                self._draw_option(option, plate, *self.span(index))

    def _plate(self, chosen: bool, hovered: bool) -> Plate:
        """Return an option's background."""
        palette = self.look.palette
        if not chosen:
            return Plate(self.paper, palette.hover if hovered else palette.page, palette.border)
        if self._kind == "filled":
            return Plate(self.paper, palette.accent)
        return Plate(self.paper, palette.tint, palette.accent, 2)

    def _lay(self, plate: Plate, left: int, top: int, width: int, height: int) -> None:
        """Put a plate on the canvas."""
        if (key := (plate, width, height)) not in self._plates:
            self._plates[key] = self.look.plate(*key)
        self.create_image(left, top, image=self._plates[key], anchor="nw")

    def _write(self, text: str, x: float, y: float, room: int, font: str, ink: str) -> None:
        """Write a line of text, centred on a point."""
        self.create_text(x, y, text=self.look.fit(text, font, room), font=font, fill=ink)

    def _draw_option(self, option: Option[Value], plate: Plate, left: int, width: int) -> None:
        """Draw one option."""
        palette, px, height = self.look.palette, self.look.px, self.winfo_height()
        self._lay(plate, left, 0, width, height)
        ink = palette.text if self._kind == "cards" else palette.accent
        solid = plate.fill == palette.accent
        font = "Strong" if option.value == self.value else "TkDefaultFont"
        x, y, room = left + width / 2, height / 2 - px(8) * bool(option.note), width - px(10)
        self._write(option.title, x, y, room, font, palette.on_accent if solid else ink)
        if option.note:
            ink = palette.on_accent if solid else palette.muted
            self._write(option.note, x, y + px(17), room, "Small", ink)
