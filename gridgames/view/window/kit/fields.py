"""Fields to type in, lists that drop down, and boxes to tick."""

import tkinter as tk
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import ttkbootstrap as ttk
from PIL import ImageTk

from gridgames.view.art.plates import Plate, draw_plate
from gridgames.view.art.sprites import draw_tick
from gridgames.view.window.kit.styles import paper_of, style
from gridgames.view.window.kit.text import Line
from gridgames.view.window.theme import Theme

Value = TypeVar("Value")
MARGIN = 10


def _field_style(look: Theme, parent: tk.Misc, widget: str, inside: str) -> str:
    """Return a field's style: its outline turns blue with the focus, and red with a mistake."""
    palette, paper = look.palette, paper_of(parent, look)
    plates = {
        "invalid": Plate(paper, palette.field, palette.error, 2),
        "focus": Plate(paper, palette.field, palette.accent, 2),
        "": Plate(paper, palette.field, palette.border),
    }
    return style(
        look,
        f"KitOn{paper[1:]}.{widget}",
        plates,
        inside,
        foreground={"disabled": palette.disabled, "": palette.text},
        fieldbackground=palette.field,
        selectbackground={"focus": palette.accent, "": palette.field},
        selectforeground={"focus": palette.on_accent, "": palette.text},
        insertcolor=palette.text,
        insertwidth=max(1, look.px(1)),
        padding=(look.px(MARGIN), look.px(8)),
    )


class TextField(ttk.Entry):
    """A line to type in, which shows its `placeholder` while it is empty."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        placeholder: str = "",
        text: str = "",
        changed: Callable[[str], object] | None = None,
        width: int = 20,
    ) -> None:
        """Start with `text`, and call `changed` with the text after every change."""
        inside = "Entry.padding -sticky nswe -children {Entry.textarea -sticky we}"
        super().__init__(parent, style=_field_style(look, parent, "TEntry", inside), width=width)
        self.paper = look.palette.field
        self._look, self._changed = look, changed
        self._text = tk.StringVar(self, text)
        self.configure(textvariable=self._text)
        self._placeholder = None
        if placeholder:
            self._placeholder = Line(self, look, placeholder, colour=look.palette.muted)
            self._placeholder.configure(cursor="xterm")
            self._placeholder.bind("<Button-1>", lambda _: self.focus_set())
            self._show_placeholder()
        self._trace = self._text.trace_add("write", self._edited)

    def set(self, text: str) -> None:
        """Replace the text."""
        self._text.set(text)
        self.icursor("end")

    def suggest(self, text: str) -> None:
        """Replace the placeholder that the entry was made with."""
        assert self._placeholder
        self._placeholder.show(text)

    def _edited(self, *trace: object) -> None:
        """Follow a change of the text."""
        self._show_placeholder()
        if self._changed:
            self._changed(self._text.get())

    def _show_placeholder(self) -> None:
        """Show the placeholder if there is no text, just clear of the cursor."""
        if self._placeholder and self._text.get():
            self._placeholder.place_forget()
        elif self._placeholder:
            left = self._look.px(MARGIN + 2)
            self._placeholder.place(x=left, rely=0.5, relwidth=1, width=-2 * left, anchor="w")

    def destroy(self) -> None:
        """Remove the trace, through which Tcl would keep the whole screen in memory."""
        self._text.trace_remove("write", self._trace)
        super().destroy()


class Dropdown(ttk.Combobox, Generic[Value]):
    """One value from a list that drops down."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        labels: Mapping[Value, str],
        value: Value,
        chosen: Callable[[Value], object],
    ) -> None:
        """Start on `value`, and call `chosen` with each that the user picks."""
        palette = look.palette
        inside = (
            "Combobox.padding -sticky nswe -children "
            "{Kit.chevron -side right Combobox.textarea -sticky we}"
        )
        if "chevron" not in look.styles:
            look.styles["chevron"] = []
            icon = ttk.Assets(ttk.Style()).icon("chevron-down", 13, palette.muted)
            room = "-width", look.px(18), "-sticky", "e"
            parent.tk.call("ttk::style", "element", "create", "Kit.chevron", "image", icon, *room)
        name = _field_style(look, parent, "TCombobox", inside)
        super().__init__(parent, style=name, state="readonly", postcommand=self._colour_list)
        self._look, self._chosen = look, chosen
        self.bind("<<ComboboxSelected>>", self._picked)
        self.show(labels, value)

    def show(self, labels: Mapping[Value, str], value: Value) -> None:
        """Show another list or another choice, without calling `chosen`."""
        self.labels, self.value = labels, value
        widest = max(self._look.measure(label, "TkTextFont") for label in labels.values())
        noughts = widest // self._look.measure("0", "TkTextFont") + 1  # Tk's unit of width.
        self.configure(values=list(labels.values()), width=noughts)
        self.set(labels[value])

    def choose(self, value: Value) -> None:
        """Pick a value, as the user would."""
        self.show(self.labels, value)
        self._chosen(value)

    def _picked(self, event: object) -> None:
        """Report the choice."""
        self.selection_clear()
        self.choose(list(self.labels)[self.current()])

    def _colour_list(self) -> None:
        """Give the list the theme's colours as it opens."""
        palette = self._look.palette
        rows = f"{self.tk.call('ttk::combobox::PopdownWindow', self)}.f.l"
        self.tk.call(rows, "configure", "-background", palette.field, "-foreground", palette.text)
        self.tk.call(rows, "configure", "-highlightthickness", max(1, self._look.px(1)))
        self.tk.call(rows, "configure", "-highlightcolor", palette.accent)
        self.tk.call(rows, "configure", "-selectbackground", palette.accent)
        self.tk.call(rows, "configure", "-selectforeground", palette.on_accent)


class Tick(ttk.Checkbutton):
    """A box with some text. A click or Space switches it."""

    def __init__(
        self,
        parent: tk.Misc,
        look: Theme,
        text: str,
        ticked: bool,
        switched: Callable[[bool], object],
    ) -> None:
        """Call `switched` with each new state."""
        palette, paper, side = look.palette, paper_of(parent, look), look.px(18)
        plain = Plate(paper, paper)
        name = style(
            look,
            f"KitOn{paper[1:]}.TCheckbutton",
            {"focus": plain._replace(edge=palette.accent, weight=2), "": plain},
            "Checkbutton.padding -sticky nswe -children {Checkbutton.label -sticky w}",
            background=paper,
            foreground={"disabled": palette.disabled, "": palette.text},
            padding=look.px(5),
        )
        self._ticked = tk.BooleanVar(parent, ticked)
        super().__init__(
            parent, text=f" {text}", style=name, variable=self._ticked, compound="left"
        )
        empty = draw_plate(
            Plate(paper, palette.field, palette.muted, radius=4), side, side, look.scale
        )
        full = draw_plate(Plate(paper, palette.accent, radius=4), side, side, look.scale)
        inner = side - 2 * look.px(2)
        full.paste(
            draw_tick(inner, palette.accent, palette.accent, palette.on_accent), (look.px(2),) * 2
        )
        self._boxes = [ImageTk.PhotoImage(box, master=self) for box in (empty, full)]
        self["image"] = self._boxes[0], "selected", self._boxes[1]
        self.configure(command=lambda: switched(self._ticked.get()), cursor="hand2")
