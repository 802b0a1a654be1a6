"""The window's way of doing the commands that belong to a front end."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gridgames.controller.commands import CommandError
from gridgames.controller.sharing import write_game
from gridgames.storage.settings import ZOOMS
from gridgames.view.window import dialogs

if TYPE_CHECKING:
    from gridgames.view.window.app import Window


class Actions:
    """Each method takes the text that was typed after the command's word, if any."""

    def __init__(self, window: "Window") -> None:
        """Act on a window and its controller."""
        self._window, self._controller = window, window.controller
        self.by_word: dict[str, Callable[[str], None]] = {
            "new": lambda _: window.show_start(),
            "open": self._open,
            "save": self._save,
            "bot": self._choose_bot,
            "quit": lambda _: window.leave(),
            "goto": self._go_to,
            "copy": self._copy_moves,
            "board": self._copy_board,
            "picture": self._save_picture,
            "paste": self._paste,
            "present": lambda _: window.toggle_presentation(),
            "bigger": lambda _: self._zoom(+1),
            "smaller": lambda _: self._zoom(-1),
            "normal": lambda _: window.restyle(zoom=100),
            "theme": self._toggle_theme,
            "animation": self._toggle_animation,
            "help": lambda _: window.open_sheet("Commands").write_commands(self._controller),
            "rules": self._show_rules,
        }

    def _open(self, name: str) -> None:
        """Open the file that was typed, or one from a dialog."""
        files = self._controller.files
        if path := files.to_read(name) if name else dialogs.ask_game_to_open(self._window):
            self._controller.open(path, self._window.setup_in_force())

    def _save(self, name: str) -> None:
        """Save to the file that was typed, or to one from a dialog."""
        if path := self._destination(name, "Save the game", ".json"):
            self._controller.save(path)

    def _save_picture(self, name: str) -> None:
        """Save the board as a picture."""
        from gridgames.view.art.picture import save_picture

        if path := self._destination(name, "Save the board as a picture", ".png"):
            save_picture(self._controller, path, self._window.memory.settings.theme)

    def _destination(self, name: str, title: str, suffix: str) -> Path | None:
        """Return the file to write, unless the dialog for it is cancelled."""
        if name:
            return self._controller.files.to_write(name, suffix)
        return dialogs.ask_where_to_save(
            self._window, title, self._controller.game.rules.game + suffix
        )

    def _choose_bot(self, name: str) -> None:
        """Seat the bot that was typed, or one from a dialog."""
        files = self._controller.files
        if path := files.to_read(name) if name else dialogs.ask_bot_file(self._window):
            self._controller.seat_bot(path)

    def _go_to(self, number: str) -> None:
        """Go to the move that was typed, or ask for its number in the box."""
        if number:
            self._controller.go_to_typed(number)
        else:
            self._window.prefill("goto ")
            self._controller.tell("Type the move's number, and press Enter.")

    def _copy_moves(self, argument: str) -> None:
        """Put the game on the clipboard."""
        self._copy(write_game(self._controller.match), "The moves are on the clipboard.")

    def _copy_board(self, argument: str) -> None:
        """Put the board on the clipboard, as text."""
        board = self._controller.game.position.diagram(self._controller.match.setup.symbols)
        self._copy(f"{board}\n", "The board is on the clipboard.")

    def _copy(self, text: str, news: str) -> None:
        """Put text on the clipboard, and say so."""
        self._window.clipboard_clear()
        self._window.clipboard_append(text)
        self._controller.tell(news)

    def _paste(self, text: str) -> None:
        """Load the moves that were typed, or those on the clipboard."""
        try:
            text = text or self._window.clipboard_get()
        except tk.TclError:
            raise CommandError("There is no text on the clipboard.") from None
        self._controller.paste(text, self._window.setup_in_force())

    def _zoom(self, step: int) -> None:
        """Go to the next larger or smaller zoom."""
        now = self._window.zoom
        further = [zoom for zoom in ZOOMS[::step] if (zoom - now) * step > 0]
        if not further or further[0] > self._window.largest_zoom:
            raise CommandError(
                f"{now}% is as {'large as fits this screen' if step > 0 else 'small as it goes'}."
            )
        self._window.restyle(zoom=further[0])
        self._controller.tell(f"Zoom {further[0]}%")

    def _toggle_theme(self, argument: str) -> None:
        """Switch between the light and the dark theme."""
        self._window.restyle(
            theme="light" if self._window.memory.settings.theme == "dark" else "dark"
        )

    def _toggle_animation(self, argument: str) -> None:
        """Turn the animation on or off."""
        animation = not self._window.memory.settings.animation
        self._window.memory.change(animation=animation)
        self._controller.tell(f"Animation is {'on' if animation else 'off'}.")

    def _show_rules(self, argument: str) -> None:
        """Show the rules in force."""
        rules = self._window.setup_in_force().rules
        self._window.open_sheet(f"Rules of {rules.variant.title}").write_rules(rules)
