"""Buttons for commands, which are greyed out whenever their command cannot be used."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gridgames.controller.commands import COMMANDS, Command
from gridgames.controller.controller import Controller
from gridgames.view.window.look import Look

Run = Callable[[Command], None]


class CommandButtons:
    """Makes buttons, and keeps them enabled or not."""

    def __init__(self, look: Look, controller: Controller, run: Run) -> None:
        """Have each button call `run` with its command."""
        self._look, self._controller, self._run = look, controller, run
        self.by_word: dict[str, ttk.Button] = {}

    def add(
        self, parent: tk.Misc, word: str, text: str = "", icon: str = "", style: str = "ghost"
    ) -> ttk.Button:
        """Return a new button for a command."""
        command = COMMANDS[word]
        button = self.by_word[word] = self._look.button(parent, text, icon, style)
        button.configure(command=lambda: self._run(command))
        ttk.ToolTip(button, text=f"{command.label} ({command.key})")
        return button

    def refresh(self) -> None:
        """Enable the buttons whose commands can be used now."""
        for word, button in self.by_word.items():
            button.state(["disabled" if self._controller.obstacle(COMMANDS[word]) else "!disabled"])
