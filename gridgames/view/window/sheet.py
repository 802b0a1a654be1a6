"""The rules or the commands, laid over the board so that the entry box keeps the focus."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.controller.controller import Controller
from gridgames.model import Rules
from gridgames.view import guide
from gridgames.view.window.look import Look


class Sheet(ttk.Frame):
    """A page of text with a title and a way to close it."""

    def __init__(self, stage: tk.Widget, look: Look, title: str, close: Callable[[], None]) -> None:
        """Cover `stage` with an empty page."""
        super().__init__(stage.winfo_toplevel(), padding=look.px(10))
        top = ttk.Frame(self)
        top.pack(fill="x", pady=(0, look.px(6)))
        self.button = look.button(top, "Close (Esc)", "x-lg")
        self.button.configure(command=close)
        self.button.pack(side="right")
        ttk.Label(top, text=title, font="Title").pack(side="left", padx=look.px(8))
        self.page = page = look.text(self)
        page.pack(fill="both", expand=True)
        page.configure(tabs=(look.px(130), look.px(250)))
        page.tag_configure("heading", font="Strong", spacing1=look.px(10), spacing3=look.px(2))
        page.tag_configure("paragraph", spacing3=look.px(10))
        page.tag_configure("row", lmargin2=look.px(250))
        self.place(in_=stage, relwidth=1, relheight=1)

    def write(self, text: str, style: str) -> None:
        """Add a `heading`, a `paragraph` or a `row`."""
        self.page.configure(state="normal")
        self.page.insert("end", f"{text}\n", style)
        self.page.configure(state="disabled")

    def write_rules(self, rules: Rules) -> None:
        """Add a game's rules."""
        for paragraph in guide.rules_of(rules):
            self.write(paragraph, "paragraph")

    def write_commands(self, controller: Controller) -> None:
        """Add each command's word, key and meaning."""
        self.write("Type the word in the box, or press the key. Page Down shows more.", "paragraph")
        for title, commands in guide.menus(controller):
            self.write(title, "heading")
            for command in commands:
                self.write(
                    f"{guide.typed(command)}\t{command.key}\t{command.label.rstrip('.')}", "row"
                )
