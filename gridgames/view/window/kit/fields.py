"""Fields to type in, lists that drop down, and boxes to tick."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import ttkbootstrap as ttk

from gridgames.view.window.kit.surfaces import paper_of
from gridgames.view.window.kit.text import Line
from gridgames.view.window.theme import Theme

Value = TypeVar("Value")
MARGIN = 10


def _field_style(theme: Theme, base: str) -> str:
    """Return a style for fields that are as high as a button."""
    palette = theme.palette
    return theme.style(
        f"kit.{base}",
        padding=(theme.px(MARGIN) - 2, theme.px(8) - 2),
        foreground={"disabled": palette.disabled},
        insertwidth=max(1, theme.px(1)),
        selectbackground={"!focus": palette.field},
        selectforeground={"!focus": palette.text},
    )


class TextField(ttk.Entry):
    """A line to type in, which shows its `placeholder` while it is empty."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        placeholder: str = "",
        text: str = "",
        changed: Callable[[str], object] | None = None,
        width: int = 20,
    ) -> None:
        """Start with `text`, and call `changed` with the text after every change."""
        super().__init__(parent, style=_field_style(theme, "TEntry"), width=width)
        self.paper = theme.palette.field
        self._theme, self._changed = theme, changed
        self._text = tk.StringVar(self, text)
        self.configure(textvariable=self._text)
        self._placeholder = None
        if placeholder:
            self._placeholder = Line(self, theme, placeholder, colour=theme.palette.muted)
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
        """Update the placeholder, and call `changed`."""
        self._show_placeholder()
        if self._changed:
            self._changed(self._text.get())

    def _show_placeholder(self) -> None:
        """Show the placeholder if there is no text, a little to the right of the cursor."""
        if self._placeholder and self._text.get():
            self._placeholder.place_forget()
        elif self._placeholder:
            left = self._theme.px(MARGIN + 2)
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
        theme: Theme,
        labels: Mapping[Value, str],
        value: Value,
        chosen: Callable[[Value], object],
    ) -> None:
        """Start on `value`, and call `chosen` with each that the user picks."""
        super().__init__(parent, state="readonly")
        # Given a style of ours at once, ttkbootstrap would not colour the list.
        self.configure(style=_field_style(theme, "TCombobox"))
        self._theme, self._chosen = theme, chosen
        self.bind("<<ComboboxSelected>>", self._picked)
        self.show(labels, value)

    def show(self, labels: Mapping[Value, str], value: Value) -> None:
        """Show another list or another choice, without calling `chosen`."""
        self.labels, self.value = labels, value
        widest = max(self._theme.measure(label, "TkTextFont") for label in labels.values())
        zeros = widest // self._theme.measure("0", "TkTextFont") + 1  # Tk's unit of width.
        self.configure(values=list(labels.values()), width=zeros)
        self.set(labels[value])

    def choose(self, value: Value) -> None:
        """Pick a value, as the user would."""
        self.show(self.labels, value)
        self._chosen(value)

    def _picked(self, event: object) -> None:
        """Report the choice."""
        self.selection_clear()
        self.choose(list(self.labels)[self.current()])


class OpenDropdown(ttk.Combobox):
    """A line to type in, with some usual texts in a list that drops down."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        usual: Sequence[str],
        text: str,
        changed: Callable[[str], object],
    ) -> None:
        """Start with `text`, and call `changed` with the text after every change."""
        super().__init__(parent, values=list(usual), width=max(map(len, usual)) + 1)
        self._text = tk.StringVar(self, text)
        self.configure(style=_field_style(theme, "TCombobox"), textvariable=self._text)
        self._trace = self._text.trace_add("write", lambda *_: changed(self._text.get()))
        # Typing then replaces the text, after a click too.
        self.bind("<FocusIn>", lambda _: self.selection_range(0, "end"))

    def destroy(self) -> None:
        """Remove the trace, through which Tcl would keep the whole screen in memory."""
        self._text.trace_remove("write", self._trace)
        super().destroy()


class Tick(ttk.Checkbutton):
    """A box with some text. A click or Space switches it."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        text: str,
        ticked: bool,
        switched: Callable[[bool], object],
    ) -> None:
        """Call `switched` with each new state."""
        self._ticked = tk.BooleanVar(parent, ticked)
        super().__init__(parent, text=text, variable=self._ticked, padding=theme.px(4))
        self.configure(bootstyle=f"@{paper_of(parent, theme)}", cursor="hand2")
        self.configure(command=lambda: switched(self._ticked.get()))
