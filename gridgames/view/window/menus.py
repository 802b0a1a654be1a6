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
        for title, commands in guide.menus(controller):
            menu = ttk.Menu(self, tearoff=False)
            menu.configure(
                postcommand=partial(self._fill, menu, commands), borderwidth=1, relief="solid"
            )
            self.add_cascade(label=title, menu=menu, underline=0)

    def _fill(self, menu: ttk.Menu, commands: list[Command]) -> None:
        """Write a menu's entries with their present states."""
        menu.delete(0, "end")
        switches = self._switches()
        for command in commands:
            options: dict[str, object] = {}
            if command.word in switches:
                tick = self._ticks.setdefault(command.word, tk.BooleanVar(self))
                tick.set(switches[command.word])
                options = {"variable": tick}
            menu.add(
                "checkbutton" if options else "command",
                options,
                label=guide.menu_label(command),
                accelerator=key_name(command),
                command=partial(self._run, command),
                state="normal" if self._usable(command) else "disabled",
            )
