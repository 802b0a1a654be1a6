"""The menus, made from the table of commands."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial

import ttkbootstrap as ttk

from gridgames.controller.commands import Command
from gridgames.controller.controller import Controller
from gridgames.view.window.keys import key_name
from gridgames.view.window.toolbar import Run
from gridgames.view.words import guide


class MenuBar(ttk.Menu):
    """Each menu is filled in as it opens, so that playing a move never has to update it."""

    def __init__(
        self,
        parent: tk.Misc,
        controller: Controller,
        run: Run,
        usable: Callable[[Command], bool],
        switches: Callable[[], Mapping[str, bool]],
    ) -> None:
        """Tick the commands that `switches` says are on, and grey out those not `usable`."""
        super().__init__(parent, tearoff=False)
        self._run, self._usable, self._switches = run, usable, switches
        self._ticks: dict[str, tk.BooleanVar] = {}
        for title, groups in guide.menus(controller):
            menu = ttk.Menu(self, tearoff=False)
            menu.configure(
                postcommand=partial(self._fill, menu, groups), borderwidth=1, relief="solid"
            )
            self.add_cascade(label=title, menu=menu, underline=0)

    def _fill(self, menu: ttk.Menu, groups: list[list[Command]]) -> None:
        """Write a menu's entries, with a separator between each two groups."""
        menu.delete(0, "end")
        for number, group in enumerate(groups):
            if number:
                menu.add_separator()
            for command in group:
                self._add(menu, command)

    def _add(self, menu: ttk.Menu, command: Command) -> None:
        """Add a command's entry in its present state."""
        options: dict[str, object] = {}
        if (is_on := self._switches().get(command.word)) is not None:
            tick = self._ticks.setdefault(command.word, tk.BooleanVar(self))
            tick.set(is_on)
            options = {"variable": tick}
        menu.add(
            "checkbutton" if options else "command",
            options,
            label=guide.menu_label(command),
            accelerator=key_name(command),
            command=partial(self._run, command),
            state="normal" if self._usable(command) else "disabled",
        )
