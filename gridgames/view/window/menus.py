"""The menus and the keyboard shortcuts, both made from the table of commands."""

import sys
import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial

import ttkbootstrap as ttk

from gridgames.controller.commands import COMMANDS, Command
from gridgames.controller.controller import Controller
from gridgames.view import guide
from gridgames.view.window.toolbar import Run

_KEYSYMS = {
    "+": ("plus", "equal", "KP_Add"),
    "-": ("minus", "KP_Subtract"),
    "0": ("0", "KP_0", "KP_Insert"),
}
_ALT_ON_WINDOWS = 0x20000


def sequences(key: str) -> list[str]:
    """Return Tk's names for a shortcut such as `Ctrl+Z`, with Caps Lock on or off."""
    if not key:
        return []
    held = "Control-" * key.startswith("Ctrl+") + "Shift-" * ("Shift+" in key)
    last = key.removeprefix("Ctrl+").removeprefix("Shift+")
    keysyms = _KEYSYMS.get(last) or ((last.lower(), last) if len(last) == 1 else (last,))
    return [f"<{held}Key-{keysym}>" for keysym in keysyms]


def bind_shortcuts(widget: tk.Misc, run: Run) -> None:
    """Have each command's key run it, in place of whatever that key does in the widget."""

    def pressed(command: Command, event: "tk.Event[tk.Misc]") -> str | None:
        """Run the command, unless this is AltGr, which Windows reports as Ctrl with Alt."""
        if sys.platform == "win32" and int(event.state) & _ALT_ON_WINDOWS:
            return None
        run(command)
        return "break"

    for command in COMMANDS.values():
        for sequence in sequences(command.key):
            widget.bind(sequence, partial(pressed, command))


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
        self.menus: dict[str, ttk.Menu] = {}
        for title, commands in guide.menus(controller):
            menu = self.menus[title] = ttk.Menu(self, tearoff=False)
            menu.configure(postcommand=partial(self._fill, menu, commands))
            menu.configure(borderwidth=1, relief="solid")
            self.add_cascade(label=title, menu=menu, underline=0)

    def _fill(self, menu: ttk.Menu, commands: list[Command]) -> None:
        """Write a menu's entries as they stand now."""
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
                label=command.label,
                accelerator=command.key,
                command=partial(self._run, command),
                state="normal" if self._usable(command) else "disabled",
            )
